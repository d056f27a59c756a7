import type { ProviderId } from '../snapshot.ts';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../state/thresholds.ts';

export const SETTINGS_VERSION = 1;

export interface Home {
  provider: ProviderId;
  path: string;
  label: string;
}

export interface Host {
  /** What the user would type after `ssh`. */
  name: string;
  /** Where `agent-island` is on that machine. */
  command: string;
}

export interface Settings {
  version: typeof SETTINGS_VERSION;
  launchAtLogin: boolean;
  /** An Electron accelerator that opens the popover; empty for none. */
  shortcut: string;
  island: 'auto' | 'on' | 'off';
  sounds: { stalled: boolean; yourTurn: boolean };
  alerts: {
    yourTurn: boolean;
    stalled: boolean;
    headless: boolean;
    showDetail: boolean;
    remindAfterSeconds: number;
    pausedUntil: string | null;
    quietHours: { enabled: boolean; from: string; to: string };
    mutedProviders: ProviderId[];
    mutedFolders: string[];
    /** By `uid`. */
    mutedSessions: string[];
  };
  homes: Home[];
  hosts: Host[];
  wsl: boolean;
  push: { url: string; token: string; format: 'ntfy' | 'json'; showDetail: boolean; awayAfterSeconds: number };
  thresholds: Thresholds;
}

export const DEFAULT_SETTINGS: Settings = {
  version: SETTINGS_VERSION,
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
  thresholds: DEFAULT_THRESHOLDS,
};
