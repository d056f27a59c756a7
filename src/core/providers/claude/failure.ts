import { asFields, asLine, asNumber, asTime, type Fields } from '../../json.ts';
import type { ErrorKind } from '../../snapshot.ts';
import { ended, errorKindOfStatus, failed, type TurnEvent, usageOf } from '../../state/events.ts';
import { SECOND } from '../../time.ts';
import { WAKE_UP_CANCELLED } from './tasks.ts';
import { rateWindows } from './usage.ts';

const LIMIT_WORDS = /(hit|reached) your .{0,40}limit|limit reached|out of .{0,20}usage/i;
const LOST_CONNECTION = /connection error|unable to connect|request timed out/i;

const ERROR_KINDS = new Map<unknown, ErrorKind>([
  ['server_error', 'passing'],
  ['overloaded', 'passing'],
  ['authentication_failed', 'login'],
  ['billing_error', 'credit'],
]);

function errorKindOf(record: Fields, words: string): ErrorKind {
  if (asFields(record.message).stop_reason === 'refusal') return 'refusal';
  if (/credit balance/i.test(words)) return 'credit';
  const status = asNumber(record.apiErrorStatus) ?? asNumber(Number(/^API Error: (\d{3})\b/.exec(words)?.[1]));
  if (status === null && LOST_CONNECTION.test(words)) return 'passing';
  return ERROR_KINDS.get(record.error) ?? errorKindOfStatus(status ?? (record.error === 'rate_limit' ? 429 : null));
}

/** A throttle and a spent credit balance come as errors too, and waiting for a reset helps with neither. */
export function failureOf(record: Fields, words: string): TurnEvent[] {
  const quota = asFields(record.quotaLimits);
  const isLimit =
    record.apiError === 'usage_limit_reached' ||
    quota.status === 'rejected' ||
    ((record.error ?? 'rate_limit') === 'rate_limit' && !/^API Error/i.test(words) && LIMIT_WORDS.test(words));
  if (!isLimit) return [failed(errorKindOf(record, words), asLine(words))];
  return [
    ended('limited', 'sure', asLine(words), asTime(quota.resetsAt, SECOND)),
    WAKE_UP_CANCELLED,
    ...usageOf(rateWindows(quota.rateLimitType, 100, quota.resetsAt), true),
  ];
}
