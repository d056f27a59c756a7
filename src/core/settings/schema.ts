import * as z from 'zod/mini';
import type { ProviderId } from '../snapshot.ts';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../state/thresholds.ts';
import { rule } from '../store/rules.ts';
import { SECOND } from '../time.ts';
import { parseDuration, parseNumber, parseTimeOfDay } from '../typed.ts';
import { LANGUAGES } from './languages.ts';

const WEEK_SECONDS = 7 * 24 * 3600;
const MAX_TEXT = 4096;
const MAX_LIST = 1000;
const MAX_PRICE = 100_000;

const flag = z.boolean(rule({ code: 'must-be-flag' }));

const text = (error = rule({ code: 'must-be-text' })) =>
  z.string(error).check(z.trim(), z.maxLength(MAX_TEXT, rule({ code: 'text-too-long', most: MAX_TEXT })));

const matching = (pattern: RegExp, error: string) => text(error).check(z.regex(pattern, error));

const group = <Shape extends z.core.$ZodLooseShape>(shape: Shape, error = rule({ code: 'must-be-group' })) =>
  z.object(shape, error);

const listOf = <Item extends z.ZodMiniType>(item: Item) =>
  z
    .array(item, rule({ code: 'must-be-list' }))
    .check(z.maxLength(MAX_LIST, rule({ code: 'list-too-long', most: MAX_LIST })));

/** Text is first read as a person would mean it. */
const typed = <Schema extends z.ZodMiniType>(read: (text: string) => unknown, schema: Schema) =>
  z.pipe(
    z.transform((value: unknown): unknown => (typeof value === 'string' ? read(value) : value)),
    schema,
  );

const oneOf = <const Value extends string>(values: readonly Value[]) =>
  typed(
    (given) => values.find((value) => value.toLowerCase() === given.trim().toLowerCase().replace('_', '-')),
    z.enum(values, rule({ code: 'must-be-one-of', values: [...values] })),
  );

function seconds(least: number) {
  const error = rule({ code: 'must-be-seconds', least, most: WEEK_SECONDS });
  const read = (given: string): number => (parseDuration(given, SECOND) ?? Number.NaN) / SECOND;
  return typed(read, z.number(error).check(z.gte(least, error), z.lte(WEEK_SECONDS, error)));
}

const timeOfDay = typed(parseTimeOfDay, z.string(rule({ code: 'must-be-time' })));

const fullPath = matching(/^(~$|~?[\\/]|[A-Za-z]:[\\/])/, rule({ code: 'must-be-full-path' }));

const MODIFIER = '(Command|Cmd|Control|Ctrl|CommandOrControl|CmdOrCtrl|Alt|Option|AltGr|Shift|Super|Meta)';
/** Each of these means something in nearly every app, or types a character. */
const EVERYDAY_KEYS =
  /^((Command|Cmd|Control|Ctrl|CommandOrControl|CmdOrCtrl|Super|Meta)\+[ACDFLNOPQRSTVWXYZ]|Shift\+([!-~]|Space))$/i;
const shortcut = matching(
  new RegExp(`^((${MODIFIER}\\+)+([!-~]|[A-Za-z][A-Za-z0-9]+)|F\\d{1,2})?$`, 'i'),
  rule({ code: 'must-be-shortcut' }),
).check(z.refine((keys) => !EVERYDAY_KEYS.test(keys), rule({ code: 'shortcut-in-use' })));

const host = group(
  {
    /** What the user would type after `ssh`. A leading dash would be read by ssh as an option. */
    name: matching(/^[^-\s\p{Cc}][^\s\p{Cc}]*$/u, rule({ code: 'must-be-ssh-name' })),
    /** Where `agent-island` is on that machine. */
    command: z._default(matching(/^\P{Cc}+$/u, rule({ code: 'must-be-one-line' })), 'agent-island'),
  },
  rule({ code: 'must-have', fields: ['name'] }),
);

const address = text().check(
  z.refine(
    (url) => url === '' || (/^https?:\/\/\S+$/i.test(url) && URL.canParse(url)),
    rule({ code: 'must-be-address' }),
  ),
);

const wrongRate = rule({ code: 'must-be-price' });
const rate = typed(
  (given) => parseNumber(given.replace('$', '')) ?? given,
  z.number(wrongRate).check(z.gte(0, wrongRate), z.lte(MAX_PRICE, wrongRate)),
);
const optionalRate = z._default(
  typed((given) => given.trim() || null, z.nullable(rate)),
  null,
);

/** US dollars for a million tokens. */
const price = group(
  {
    model: matching(/^\P{Cc}+$/u, rule({ code: 'must-be-one-line' })),
    input: rate,
    output: rate,
    cacheRead: optionalRate,
    cacheWrite: optionalRate,
  },
  rule({ code: 'must-have', fields: ['model', 'input', 'output'] }),
);

const thresholds = Object.fromEntries(Object.keys(DEFAULT_THRESHOLDS).map((name) => [name, seconds(1)]));

/** What the schema needs from the machine. */
interface Surroundings {
  providers: ProviderId[];
  /** A folder as an agent would name it: with no `~` and no links. */
  realFolder(path: string): string;
}

export const settingsSchema = ({ providers, realFolder }: Surroundings) =>
  group({
    language: oneOf(['auto', ...LANGUAGES]),
    launchAtLogin: flag,
    /** An Electron accelerator that opens the popover; empty for none. */
    shortcut,
    island: oneOf(['auto', 'on', 'off']),
    sounds: group({ stalled: flag, yourTurn: flag }),
    alerts: group({
      yourTurn: flag,
      stalled: flag,
      headless: flag,
      showDetail: flag,
      remindAfterSeconds: seconds(1),
      pausedUntil: z.nullable(z.iso.datetime({ offset: true, error: rule({ code: 'must-be-moment' }) })),
      quietHours: group({ enabled: flag, from: timeOfDay, to: timeOfDay }),
      mutedProviders: listOf(oneOf(providers)),
      mutedFolders: listOf(z.pipe(fullPath, z.transform(realFolder))),
      /** By `uid`. */
      mutedSessions: listOf(text()),
    }),
    homes: listOf(
      group(
        { provider: oneOf(providers), path: fullPath, label: z._default(text(), '') },
        rule({ code: 'must-have', fields: ['provider', 'path'] }),
      ),
    ),
    hosts: listOf(host),
    wsl: flag,
    push: group({
      url: address,
      token: matching(/^[!-~]*$/, rule({ code: 'must-be-token' })),
      format: oneOf(['ntfy', 'json']),
      showDetail: flag,
      awayAfterSeconds: seconds(0),
    }),
    prices: listOf(price),
    thresholds: group(thresholds as Record<keyof Thresholds, ReturnType<typeof seconds>>),
  });

export type Settings = z.output<ReturnType<typeof settingsSchema>>;
