import { asLine } from '../../json.ts';
import { ended, errorKindOfStatus, failed, type TurnEvent } from '../../state/events.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../time.ts';

export const LIMIT =
  /usage[ _]?limit|(?:hit|reached) your (?:[\w-]+ ){0,3}(?:limit|allowance)|exhausted your (?:daily quota|capacity)|Suggested(?= retry after)/i;
const CREDIT =
  /insufficient[_ ](?:quota|balance|credits?)|quota[_ ]exceeded|exceeded your current quota|out of budget|credit balance|billing/i;
const CONNECTION =
  /timed out|overloaded|connection (?:error|closed|reset|refused|lost)|error sending request|cannot connect|unable to connect|ENOTFOUND|EAI_AGAIN|fetch failed|network error|ECONN\w+|socket hang up/i;
const DELAY = /(?:resets?|try again|retry) (?:in|after) ~?(under a minute|(?:\d[\d.]* ?[dhms][a-z]*[, ]*(?:and )?)+)/gi;
const UNITS: Record<string, number> = { d: DAY, h: HOUR, m: MINUTE, s: SECOND };

/** The phrases that decide what an error is, which a redacted trace must keep. */
export const API_ERROR_MARKERS = [LIMIT, CREDIT, CONNECTION, DELAY].map(({ source }) => source).join('|');

export const namesLimit = (text: string): boolean => LIMIT.test(text);

/** The wait that a text such as `Resets in 3hr 32min` names, or null. */
export function delayIn(text: string): number | null {
  const phrase = [...text.matchAll(DELAY)].at(-1)?.[1]?.toLowerCase();
  if (phrase === undefined) return null;
  const parts = [...phrase.replace('under a', '1').matchAll(/(\d[\d.]*) ?(ms|millis|[dhms])/g)];
  const delay = parts.reduce(
    (sum, [, count, unit = '']) => sum + Number.parseFloat(count ?? '') * (UNITS[unit] ?? 1),
    0,
  );
  return delay < 400 * DAY ? Math.round(delay) : null;
}

export function limitedBy(text: string, at: number | null): TurnEvent {
  const delay = delayIn(text);
  return ended('limited', 'sure', asLine(text), delay === null || at === null ? null : at + delay);
}

/** How a turn ends on a model server's refusal, for an agent that passes on any vendor's words. */
export function endedByError(text: string, status: number | null, at: number | null): TurnEvent {
  if (namesLimit(text)) return limitedBy(text, at);
  if (CREDIT.test(text)) return failed('credit', asLine(text));
  return failed(status === null && CONNECTION.test(text) ? 'passing' : errorKindOfStatus(status), asLine(text));
}
