export type SettingsMessages = Record<never, never>;
