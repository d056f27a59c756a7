export type RemoteMessages = Record<never, never>;
