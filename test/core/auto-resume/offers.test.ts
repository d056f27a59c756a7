import { expect, test } from 'vitest';
import { latestRunsOf, runRow, triggerRow } from '../../../src/core/auto-resume/board.ts';
import { whatNext } from '../../../src/core/auto-resume/next.ts';
import { nightCandidates, offeredReset, rowOffersOf } from '../../../src/core/auto-resume/offers.ts';
import {
  addOneClick,
  cancelForSession,
  cancelNight,
  oneClickChoices,
} from '../../../src/core/auto-resume/one-click.ts';
import { blockedBy, newRun } from '../../../src/core/auto-resume/runs.ts';
import { parseChoices } from '../../../src/core/auto-resume/trigger.ts';
import { DAY, HOUR, iso } from '../../../src/core/time.ts';
import { ledgerOf, limited, NOW, RESET, triggerFor, viewOf } from './support.ts';

const made = (id, madeBy, fields = {}, choices = {}) => ({
  ...triggerFor(limited(fields), { forHours: 12, keepAwake: madeBy === 'tonight', ...choices }, id),
  madeBy,
});
const failedRun = (trigger) => ({ ...newRun('r', trigger, RESET), ...blockedBy('unconfirmed', RESET) });
const switches = ({ triggers }) => triggers.map(({ id, enabled }) => `${id} ${enabled}`);

function offers(ledger, session, now = NOW) {
  const view = viewOf([session]);
  const rowOf = (trigger) =>
    triggerRow(trigger, ledger, { next: whatNext(trigger, ledger, view, now), facts: null, preview: {} }, view, now);
  const latestRuns = latestRunsOf(ledger).map((run) => runRow(run, view, now));
  return rowOffersOf({ triggers: ledger.triggers.map(rowOf), latestRuns }, session, now);
}

test('a reset is offered only where a trigger would fire for it', () => {
  expect([offeredReset(limited(), NOW), offeredReset(limited(), RESET)]).toEqual([RESET, null]);
  for (const other of [
    { host: 'box' },
    { archived: true },
    { autoContinue: 'cancelled' },
    { resetsAt: null },
    { movedTo: 'b' },
  ])
    expect(offeredReset(limited(other), NOW)).toBeNull();
});

test('one click outlasts a weekly limit, and only the night keeps the machine awake and covers errors', () => {
  const weekly = limited({}, NOW + 150 * HOUR);
  expect(parseChoices(oneClickChoices(weekly, null, NOW))).toMatchObject({
    forHours: 222,
    keepAwake: false,
    onError: false,
  });
  expect(oneClickChoices(weekly, 8, NOW)).toMatchObject({ forHours: 8, keepAwake: true, onError: true });
  expect(() => oneClickChoices(limited(), null, RESET)).toThrow('no-longer-limited');
});

test('the night lists what is under way first, and leaves out the archived and the closed', () => {
  const sessions = [
    { id: 'open', reason: 'done', open: true },
    { id: 'closed', reason: 'closed', open: false },
    { id: 'archived', reason: 'thinking', archived: true },
    limited({ id: 'a' }),
  ];
  expect(nightCandidates(sessions, NOW).map(({ id }) => id)).toEqual(['a', 'open']);
});

test("a second night keeps the first night's history, and only clicks that are long over go", () => {
  const first = { ...made('first', 'tonight'), enabled: false };
  const over = (id, madeBy) => ({ ...made(id, madeBy, { id: 'b' }), endsAt: NOW - 8 * DAY });
  const ledger = {
    triggers: [first, made('row', 'row'), over('old', 'row'), over('own', 'user')],
    attempts: [failedRun(first)],
  };
  addOneClick(ledger, made('second', 'tonight'), NOW);
  expect(switches(ledger)).toEqual(['first true', 'row true', 'own true']);
  expect(ledger.attempts).toMatchObject([{ triggerId: 'first' }]);
});

test("a row's Cancel leaves the user's own triggers alone, and deletes only a click that never ran", () => {
  const ledger = ledgerOf(
    made('row', 'row'),
    made('ran', 'tonight'),
    made('own', 'user'),
    made('other', 'row', { id: 'b' }),
  );
  ledger.attempts.push(failedRun(ledger.triggers[1]));
  cancelForSession(ledger, limited().uid, NOW);
  expect(switches(ledger)).toEqual(['ran false', 'own true', 'other true']);
});

test('"Cancel all" also covers a ticked session\'s "Resume at"', () => {
  const ledger = ledgerOf(
    made('row', 'row'),
    made('night', 'tonight'),
    made('own', 'user'),
    made('other', 'row', { id: 'b' }),
  );
  cancelNight(ledger, NOW);
  expect(switches(ledger)).toEqual(['own true', 'other true']);
});

test('a row promises only what will run, and otherwise offers it', () => {
  expect(offers(ledgerOf(made('row', 'row')), limited())).toMatchObject({
    trigger: { id: 'row' },
    canCancel: true,
    resumeAt: null,
  });
  expect(offers(ledgerOf(made('own', 'user')), limited())).toMatchObject({ trigger: { id: 'own' }, canCancel: false });
  const short = ledgerOf(made('short', 'tonight', {}, { forHours: 1 }));
  expect(offers(short, limited())).toMatchObject({ trigger: null, barred: { nextRunAt: null }, resumeAt: RESET });
});

test.for([
  ['a lifted limit', {}, RESET, true],
  ['a limit that lasts', {}, NOW, false],
  ['an error', { reason: 'error' }, NOW, true],
  ['a crash', { reason: 'crashed' }, NOW, true],
  ['a finished turn', { reason: 'done' }, NOW, false],
  ['a crash on another machine', { reason: 'crashed', host: 'box' }, NOW, false],
  ['an original whose work went on elsewhere', { movedTo: 'b' }, RESET, false],
])('"Resume now" for %s', ([, fields, now, isOffered]) => {
  expect(offers(ledgerOf(), limited(fields), now).canResumeNow).toBe(isOffered);
});

test('a failed run is shown, with "Resume now", until its session moves on', () => {
  const trigger = made('own', 'user');
  const ledger = { triggers: [trigger], attempts: [failedRun(trigger)] };
  expect(offers(ledger, limited({ reason: 'closed' }), RESET)).toMatchObject({
    ended: { failed: true },
    canResumeNow: true,
  });
  const later = limited({ reason: 'closed', turnStartedAt: iso(RESET + 1) });
  expect(offers(ledger, later, RESET + HOUR)).toMatchObject({ ended: null, canResumeNow: false });
});

test('a reply to an open session is a turn like any other, and one in the background can be stopped', () => {
  const goingBy = (route) => {
    const reply = { ...newRun('r', made('', 'user'), NOW), kind: 'reply', route };
    return offers({ triggers: [], attempts: [reply] }, limited({ reason: 'thinking' })).going !== null;
  };
  expect(['queue', 'keys', 'command'].map(goingBy)).toEqual([false, false, true]);
});

test('a reply that was not sent leaves nothing on its row', () => {
  const attempts = [{ ...failedRun(made('', 'user')), kind: 'reply' }];
  const row = offers({ triggers: [], attempts }, limited({ reason: 'done' }), RESET);
  expect(row).toMatchObject({ ended: null, canResumeNow: false });
});
