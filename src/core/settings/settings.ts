import { DEFAULT_THRESHOLDS } from '../state/thresholds.ts';
import type { Settings } from './schema.ts';

export type { Settings };
export type Home = Settings['homes'][number];
export type Host = Settings['hosts'][number];
export type Price = Settings['prices'][number];

/** Apart from the schema, so that a command with no settings file to read does not load zod. */
export const DEFAULT_SETTINGS: Settings = {
  language: 'auto',
  launchAtLogin: false,
  shortcut: '',
  island: 'auto',
  sounds: { stalled: true, yourTurn: false },
  alerts: {
    yourTurn: true,
    stalled: true,
    headless: true,
    showDetail: false,
    remindAfterSeconds: 5 * 60,
    pausedUntil: null,
    quietHours: { enabled: false, from: '22:00', to: '08:00' },
    mutedProviders: [],
    mutedFolders: [],
    mutedSessions: [],
  },
  homes: [],
  hosts: [],
  wsl: true,
  push: { url: '', token: '', format: 'ntfy', showDetail: false, awayAfterSeconds: 2 * 60 },
  prices: [],
  thresholds: DEFAULT_THRESHOLDS,
};

export const SETTINGS_VERSION = 1;

const keysOf = (group: object, prefix: string): string[] =>
  Object.entries(group).flatMap(([name, value]) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? keysOf(value, `${prefix}${name}.`)
      : prefix + name,
  );

/** Every setting, by its dotted key. */
export const SETTING_KEYS = keysOf(DEFAULT_SETTINGS, '');
