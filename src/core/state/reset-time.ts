import { casual } from 'chrono-node/en';
import { DateTime, FixedOffsetZone, IANAZone, SystemZone } from 'luxon';
import { asTime } from '../json.ts';
import { MINUTE, SECOND } from '../time.ts';

const EPOCH = /\|(\d{10})\b/;
const WHEN = /\b(?:resets?|try again|available again|until)\b(.*)/i;
const NAMED_ZONE = /\(([\w+-]+(?:\/[\w+-]+)*)\)/;
/** Times are cut to the minute, and this clock may be ahead of the server's, so such a time does not mean tomorrow. */
const JUST_PASSED = 5 * MINUTE;

/** The reset that a limit message written at `at` names, or null. With no zone in the message, local time is meant. */
export function readResetTime(message: string, at: number): number | null {
  const epoch = EPOCH.exec(message)?.[1];
  if (epoch) return asTime(Number(epoch), SECOND);
  const phrase = WHEN.exec(message)?.[1] ?? '';
  const zoneName = NAMED_ZONE.exec(phrase)?.[1];
  const zone = zoneName ? IANAZone.create(zoneName) : SystemZone.instance;
  if (!zone.isValid) return null;

  const isDuration = /^\s*in\b/i.test(phrase);
  const reference = { instant: new Date(at), timezone: zone.offset(at) };
  const found = casual.parse(phrase.replace(NAMED_ZONE, ''), reference)[0]?.start;
  if (!found || !(isDuration || found.isCertain('hour'))) return null;
  if (isDuration) return asTime(found.date().getTime());

  // The offset may change before the reset, so the wall-clock time is placed in the zone anew.
  const units = (['year', 'month', 'day', 'hour', 'minute'] as const).map((unit) => [unit, found.get(unit)]);
  const offset = found.isCertain('timezoneOffset') ? found.get('timezoneOffset') : null;
  const reset = DateTime.fromObject(Object.fromEntries(units), {
    zone: offset === null ? zone : FixedOffsetZone.instance(offset),
  });
  const isPast = !found.isCertain('day') && reset.toMillis() <= at - JUST_PASSED;
  return asTime((isPast ? reset.plus({ days: found.isCertain('weekday') ? 7 : 1 }) : reset).toMillis());
}
