import { type Amount, dayToName, hoursAndMinutes, isSameYear, largestUnits } from './calendar.ts';
import type { LocaleFormat } from './format.ts';
import type { Locale } from './locale.ts';

const TIME = { hour: 'numeric', minute: '2-digit' } as const;
const DATE = { month: 'short', day: 'numeric' } as const;

/** Each formatter is slow to make and quick to use, so it is made once, when first wanted. */
function byOptions<Options, Formatter>(
  make: (options: Options) => Formatter,
): (options: Options, key?: string) => Formatter {
  const made = new Map<string, Formatter>();
  return (options, key = '') => {
    const name = key + JSON.stringify(options);
    return made.get(name) ?? (made.set(name, make(options)).get(name) as Formatter);
  };
}

/** The names of days and units are in the app's language. Their order, the separators and the clock are the system's. */
export function intlFormat({ language, system, hour12 }: Locale): LocaleFormat {
  const locale = new Intl.Locale(language, {
    region: new Intl.Locale(system).region,
    hourCycle: hour12 ? 'h12' : 'h23',
  }).toString();
  const dates = byOptions((options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(locale, options));
  const numbers = byOptions((options: Intl.NumberFormatOptions) => new Intl.NumberFormat(locale, options));
  const lists = byOptions((options: Intl.ListFormatOptions) => new Intl.ListFormat(locale, options));
  const plurals = byOptions((options: Intl.PluralRulesOptions) => new Intl.PluralRules(locale, options));

  // A formatter keeps the time zone that it was made in, and the user may have travelled since.
  const date = (time: number, options: Intl.DateTimeFormatOptions): string =>
    dates(options, String(new Date(time).getTimezoneOffset())).format(time);
  const withYear = (time: number, now: number): Intl.DateTimeFormatOptions =>
    isSameYear(time, now) ? DATE : { ...DATE, year: 'numeric' };
  const number = (value: number): string => numbers({}).format(value);
  const amounts = (parts: Amount[]): string =>
    lists({ type: 'unit', style: 'narrow' }).format(
      parts.map(([count, unit]) => numbers({ style: 'unit', unit }).format(count)),
    );

  return {
    timeOfDay: (time) => date(time, TIME),
    day: (time, now) => date(time, { weekday: 'short', ...withYear(time, now) }),
    weekday: (time) => date(time, { weekday: 'short' }),
    clock(time, now) {
      const named = dayToName(time, now);
      return date(time, {
        ...TIME,
        ...(named === 'weekday' && { weekday: 'short' }),
        ...(named === 'date' && withYear(time, now)),
      });
    },
    duration: (duration) => amounts(largestUnits(duration)),
    hours: (duration) => amounts(hoursAndMinutes(duration)),
    number,
    roughly: (value) => numbers({ notation: 'compact', maximumSignificantDigits: 3 }).format(value),
    percent: (value) => numbers({ style: 'percent' }).format(value / 100),
    dollars: (value) => numbers({ style: 'currency', currency: 'USD' }).format(value),
    count: (count, forms) => (forms[plurals({}).select(count)] ?? forms.other).replace('#', number(count)),
    list: (items) => lists({ style: 'narrow' }).format(items),
  };
}
