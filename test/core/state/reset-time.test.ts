import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, onTestFinished, test } from 'vitest';
import { readResetTime } from '../../../src/core/state/reset-time.ts';

const read = (message, at) => {
  const reset = readResetTime(message, Date.parse(at));
  return reset && new Date(reset).toISOString().slice(0, 16);
};

function liveIn(zone) {
  const before = process.env.TZ ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  process.env.TZ = zone;
  onTestFinished(() => {
    process.env.TZ = before;
  });
}

test.for([
  ['Limit reached|1749924000', '2025-06-14T15:00Z', '2025-06-14T18:00'],
  ['Your limit will reset at 1pm (Etc/GMT+5).', '2027-07-01T15:00Z', '2027-07-01T18:00'],
  ['resets 8pm (Asia/Tokyo)', '2027-01-02T09:43Z', '2027-01-02T11:00'],
  ['resets 3:20am (Europe/Brussels)', '2027-01-02T22:00Z', '2027-01-03T02:20'],
  ['resets Jul 4 at 12:30am (Asia/Calcutta)', '2027-07-01T00:00Z', '2027-07-03T19:00'],
  ['resets Jan 5, 2:41pm (UTC)', '2026-12-31T00:00Z', '2027-01-05T14:41'],
  ['resets 9:43am (UTC)', '2027-01-02T09:43:20Z', '2027-01-02T09:43'],
  ['resets 9:43am (UTC)', '2027-01-02T09:45Z', '2027-01-02T09:43'],
  ['resets 9:43am (UTC)', '2027-01-02T10:00Z', '2027-01-03T09:43'],
  ['resets 12am (America/Argentina/Buenos_Aires)', '2027-01-02T23:00Z', '2027-01-03T03:00'],
  ['resets 5am (America/New_York)', '2027-03-14T05:00Z', '2027-03-14T09:00'],
  ['resets Jan 2, 11pm (UTC)', '2027-01-02T15:00Z', '2027-01-02T23:00'],
  ['resets at 1am UTC', '2027-01-02T23:00Z', '2027-01-03T01:00'],
  ['resets Mon 9am (UTC)', '2027-01-02T12:00Z', '2027-01-04T09:00'],
  ['resets tomorrow at 14:30 (UTC)', '2027-01-02T12:00Z', '2027-01-03T14:30'],
  ['5-hour limit reached ∙ resets 5am', '2027-01-02T10:00Z', '2027-01-02T13:00'],
  ['Weekly limit reached ∙ resets Oct 31, 9am', '2027-10-28T10:00Z', '2027-10-31T16:00'],
  ['resets 3:45pm · /upgrade for 20x more', '2027-01-02T20:00Z', '2027-01-02T23:45'],
  ['Buy credits (https://example.com/a) or try again at 3:51 PM.', '2027-01-02T20:00Z', '2027-01-02T23:51'],
  ['or try again at Apr 7th, 2026 1:07 AM.', '2026-04-02T20:00Z', '2026-04-07T08:07'],
  ['Try again in 4 days 20 hours 9 minutes.', '2027-01-02T00:00Z', '2027-01-06T20:09'],
  ['Try again in 2 days 1 hour.', '2027-03-13T12:00Z', '2027-03-15T13:00'],
  ['resets in 2h 15m', '2027-01-02T00:00Z', '2027-01-02T02:15'],
  ['Try again later.', '2027-01-02T00:00Z', null],
  ["You've hit your monthly spend limit.", '2027-01-02T00:00Z', null],
  ["You've reached your Fable 5 limit. Run /usage-credits to continue.", '2027-01-02T00:00Z', null],
  ['resets 8pm (Mars/Olympus)', '2027-01-02T00:00Z', null],
])('"%s", written at %s in Los Angeles, means %s', ([message, at, reset]) => {
  liveIn('America/Los_Angeles');
  expect(read(message, at)).toBe(reset);
});

test('a time in any zone reads back as the moment it was printed from', () => {
  const zones = fc.constantFrom(
    'UTC',
    'Asia/Kathmandu',
    'America/St_Johns',
    'Pacific/Kiritimati',
    'Europe/London',
    'Pacific/Pago_Pago',
  );
  const minutes = fc.integer({ min: 29_900_000, max: 31_000_000 });
  fc.assert(
    fc.property(zones, minutes, fc.integer({ min: 1, max: 7 * 24 * 60 }), (zone, minute, wait) => {
      const reset = DateTime.fromMillis((minute + wait) * 60_000, { zone, locale: 'en' });
      fc.pre(reset.getPossibleOffsets().length === 1);
      const message = `resets ${reset.toFormat(wait <= 300 ? 'h:mma' : 'LLL d, h:mma')} (${zone})`;
      expect(readResetTime(message, minute * 60_000), message).toBe(reset.toMillis());
    }),
  );
});

test('any text gives a time or nothing', () => {
  const word = fc.oneof(
    fc.string(),
    fc.nat().map(String),
    fc.constantFrom('in', 'at', 'pm', 'Feb', 'days', '(UTC)', ':', '|'),
  );
  fc.assert(
    fc.property(fc.array(word), (words) => {
      const reset = readResetTime(`resets ${words.join(' ')}`, Date.UTC(2027, 0));
      expect(reset === null || Number.isFinite(new Date(reset).getTime())).toBe(true);
    }),
  );
});
