import { DAY, HOUR, MINUTE, SECOND } from './time.ts';

/** Full-width digits and letters, as an input method types them, become the plain ones. */
const tidy = (text: string): string => text.normalize('NFKC').trim().toLowerCase();

const GROUPED = /^[1-9]\d{0,2}(?:([,' _])\d{3})(?:\1\d{3})*(?:\.\d+)?$/;
const GROUPED_WITH_DECIMAL_COMMA = /^[1-9]\d{0,2}(?:(?:[. ]\d{3})+,\d+|(?:\.\d{3}){2,})$/;

/** A number that is not negative, as people type it: `1440`, `1,440`, `1.5` or `1,5`. Null for anything else. */
export function parseNumber(typed: string): number | null {
  const text = tidy(typed);
  if (GROUPED.test(text)) return Number(text.replace(/[,' _]/g, ''));
  const digits = GROUPED_WITH_DECIMAL_COMMA.test(text) ? text.replace(/[. ]/g, '') : text;
  return /^(\d+[.,]?\d*|[.,]\d+)$/.test(digits) ? Number(digits.replace(',', '.')) : null;
}

const UNITS: [names: RegExp, length: number][] = [
  [/^(d|days?|天)$/, DAY],
  [/^(h|hrs?|hours?|个?小时|时)$/, HOUR],
  [/^(m|mins?|minutes?|分钟?)$/, MINUTE],
  [/^(s|secs?|seconds?|秒钟?)$/, SECOND],
];

/** Milliseconds, from `2h`, `90m`, `1h30m` or `1h30`. A bare number counts in `unit`. Null for anything else. */
export function parseDuration(typed: string, unit: number): number | null {
  const bare = parseNumber(typed);
  if (bare !== null) return bare * unit;
  const parts = tidy(typed).split(/(\p{L}+)/u);
  let total = 0;
  let last = -1;
  for (let index = 0; index < parts.length; index += 2) {
    const [amount = '', name] = [parts[index]?.trim(), parts[index + 1]];
    if (index > 0 && amount === '' && name === undefined) break;
    // A last number with no unit is in the unit below the one before it.
    const place = name === undefined ? last + 1 : UNITS.findIndex(([names]) => names.test(name));
    const [count, length] = [parseNumber(amount), UNITS[place]?.[1]];
    if (count === null || length === undefined || place <= last) return null;
    total += count * length;
    last = place;
  }
  return total;
}

const NAMED_TIMES: Record<string, string> = { noon: '12:00', midnight: '00:00', '24:00': '00:00' };
const TIME = /^(上午|早上|凌晨|下午|晚上)? ?(\d{1,2})(?:[:.h点]? ?([0-5]\d)分?|[h点])? ?(?:([ap])\.? ?m?\.?)?$/;

/** `22:00`, from `22:00`, `22`, `22.00`, `10pm` or `10:00 PM`. Null for anything else. */
export function parseTimeOfDay(typed: string): string | null {
  const text = tidy(typed);
  const [, partOfDay, digits, minutes = '00', letter] = TIME.exec(text) ?? [];
  const half = letter ?? (partOfDay && (/下午|晚上/.test(partOfDay) ? 'p' : 'a'));
  const hour = Number(digits);
  if (!(half ? hour >= 1 && hour <= 12 : hour <= 23))
    return Object.hasOwn(NAMED_TIMES, text) ? (NAMED_TIMES[text] ?? null) : null;
  const isMidnight = partOfDay === '晚上' && hour === 12;
  return `${String(half ? (hour % 12) + (half === 'p' && !isMidnight ? 12 : 0) : hour).padStart(2, '0')}:${minutes}`;
}
