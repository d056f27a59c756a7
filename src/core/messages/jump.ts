export type JumpMessages = Record<never, never>;
