import { asFields, asNumber, asTime, type Fields } from '../../json.ts';
import { SECOND } from '../../time.ts';
import { type RateWindow, WINDOW_MINUTES } from '../../usage.ts';

const MINUTES = new Map<unknown, number>([
  ['five_hour', WINDOW_MINUTES['five-hour']],
  ['seven_day', WINDOW_MINUTES.weekly],
]);

/** The named window, if it is one of the account's own and the figures can be read. */
export function rateWindows(name: unknown, percent: unknown, resetSeconds: unknown): RateWindow[] {
  const [minutes, usedPercent, resetsAt] = [MINUTES.get(name), asNumber(percent), asTime(resetSeconds, SECOND)];
  return minutes === undefined || usedPercent === null || resetsAt === null ? [] : [{ minutes, usedPercent, resetsAt }];
}

/** Claude Code gives percentages to a status line command and to nothing else. */
export const statusLineWindows = (input: Fields): RateWindow[] =>
  Object.entries(asFields(input.rate_limits)).flatMap(([name, window]) =>
    rateWindows(name, asFields(window).used_percentage, asFields(window).resets_at),
  );
