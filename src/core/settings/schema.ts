import { getProperty, setProperty } from 'dot-prop';
import * as z from 'zod/mini';
import { asFields, type Fields } from '../json.ts';
import { BOTH } from '../providers/by-id.ts';
import { DEFAULT_THRESHOLDS } from '../state/thresholds.ts';
import { DEFAULT_SETTINGS, type Settings } from './settings.ts';

const WEEK_SECONDS = 7 * 24 * 3600;
const MAX_TEXT = 4096;
const MAX_LIST = 1000;

const flag = z.boolean('must be true or false');
const text = (error = 'must be text') =>
  z.string(error).check(z.trim(), z.maxLength(MAX_TEXT, `must be at most ${MAX_TEXT} characters`));
const matching = (pattern: RegExp, error: string) => text(error).check(z.regex(pattern, error));
const listOf = (item: z.ZodMiniType) =>
  z.array(item, 'must be a list').check(z.maxLength(MAX_LIST, `must have at most ${MAX_LIST} entries`));

function oneOf(values: readonly string[]): z.ZodMiniType {
  const error = `must be one of ${values.join(', ')}`;
  return z.pipe(text(error).check(z.toLowerCase()), z.enum(values, error));
}

function seconds(least: number): z.ZodMiniType {
  const error = `must be a number of seconds from ${least} to ${WEEK_SECONDS}`;
  const unquoted = z.transform((value) => (typeof value === 'string' && value.trim() ? Number(value) : value));
  return z.pipe(unquoted, z.number(error).check(z.gte(least, error), z.lte(WEEK_SECONDS, error)));
}

const timeOfDay = matching(/^([01]?\d|2[0-3]):[0-5]\d$/, 'must be a time such as 22:00').check(
  z.overwrite((time) => time.padStart(5, '0')),
);
const fullPath = matching(/^(~$|~?[\\/]|[A-Za-z]:[\\/])/, 'must be a full path');
const MODIFIER = '(Command|Cmd|Control|Ctrl|CommandOrControl|CmdOrCtrl|Alt|Option|AltGr|Shift|Super|Meta)';
const shortcut = matching(
  new RegExp(`^((${MODIFIER}\\+)+([!-~]|[A-Za-z][A-Za-z0-9]+)|F\\d{1,2})?$`, 'i'),
  'must be a key combination such as Alt+Shift+I, or empty',
);

const home = z.object(
  { provider: oneOf(BOTH), path: fullPath, label: z._default(text(), '') },
  'must have a provider and a path',
);
const host = z.object(
  {
    // A leading dash would be read by ssh as an option.
    name: matching(/^[^-\s\p{Cc}][^\s\p{Cc}]*$/u, 'must be a name that ssh takes, such as user@server'),
    command: z._default(matching(/^\P{Cc}+$/u, 'must be one line'), 'agent-island'),
  },
  'must have a name',
);
const address = text().check(
  z.refine(
    (url) => url === '' || (/^https?:\/\/\S+$/i.test(url) && URL.canParse(url)),
    'must be an http or https address, or empty',
  ),
);

/** Every setting, by its dotted key. */
const SCHEMAS: Record<string, z.ZodMiniType> = {
  launchAtLogin: flag,
  shortcut,
  island: oneOf(['auto', 'on', 'off']),
  'sounds.stalled': flag,
  'sounds.yourTurn': flag,
  'alerts.yourTurn': flag,
  'alerts.stalled': flag,
  'alerts.headless': flag,
  'alerts.showDetail': flag,
  'alerts.remindAfterSeconds': seconds(1),
  'alerts.pausedUntil': z.nullable(z.iso.datetime({ offset: true, error: 'must be an ISO 8601 time, or null' })),
  'alerts.quietHours.enabled': flag,
  'alerts.quietHours.from': timeOfDay,
  'alerts.quietHours.to': timeOfDay,
  'alerts.mutedProviders': listOf(oneOf(BOTH)),
  'alerts.mutedFolders': listOf(fullPath),
  'alerts.mutedSessions': listOf(text()),
  homes: listOf(home),
  hosts: listOf(host),
  wsl: flag,
  'push.url': address,
  'push.token': matching(/^[!-~]*$/, 'must be printable ASCII with no spaces'),
  'push.format': oneOf(['ntfy', 'json']),
  'push.showDetail': flag,
  'push.awayAfterSeconds': seconds(0),
  ...Object.fromEntries(Object.keys(DEFAULT_THRESHOLDS).map((name) => [`thresholds.${name}`, seconds(1)])),
};

export const SETTING_KEYS = Object.keys(SCHEMAS);

/** The value in its tidy form. Throws, naming the key and the cause, and never the value, which may be a secret. */
export function checkSetting(key: string, value: unknown): unknown {
  const result = SCHEMAS[key]?.safeParse(value);
  if (result?.success) return result.data;
  const issue = result?.error.issues[0];
  throw new Error(issue ? `${[key, ...issue.path].join('.')} ${issue.message}` : `${key} is not a setting`);
}

function unknownKeys(stored: Fields, prefix: string): string[] {
  return Object.entries(stored).flatMap(([name, value]) => {
    const key = prefix + name;
    if (key === 'version' || SETTING_KEYS.includes(key)) return [];
    const isGroup = asFields(value) === value && SETTING_KEYS.some((known) => known.startsWith(`${key}.`));
    return isGroup ? unknownKeys(asFields(value), `${key}.`) : [key];
  });
}

/** A bad value costs only itself: its default stands in, and it is named. */
export function settingsFrom(stored: Fields): { settings: Settings; faults: string[] } {
  const settings = structuredClone(DEFAULT_SETTINGS);
  const faults = unknownKeys(stored, '').map((key) => `${key} is not a setting`);
  for (const key of SETTING_KEYS) {
    const value = getProperty(stored, key);
    try {
      if (value !== undefined) setProperty(settings, key, checkSetting(key, value));
    } catch (error) {
      faults.push(`${(error as Error).message}, so its default is used`);
    }
  }
  return { settings, faults };
}
