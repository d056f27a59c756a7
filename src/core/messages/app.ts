export type AppMessages = Record<never, never>;
