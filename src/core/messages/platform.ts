export type PlatformMessages = Record<never, never>;
