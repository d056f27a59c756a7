import * as z from 'zod/mini';

export const SETTINGS_INTENTS = [
  z.object({ type: z.literal('pause-alerts'), paused: z.boolean() }),
  /** `key` is dotted, as in `agent-island config`. The settings store checks the value. */
  z.object({ type: z.literal('set'), key: z.string(), value: z.json() }),
  z.object({ type: z.literal('add-home'), provider: z.string() }),
  z.object({ type: z.literal('mute-folder') }),
  z.object({ type: z.literal('reconnect') }),
  z.object({ type: z.literal('test-push') }),
  z.object({ type: z.literal('install-command') }),
] as const;

export interface SettingsResults {
  'install-command': string;
}
