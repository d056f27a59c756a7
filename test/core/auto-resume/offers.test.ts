import { expect, test } from 'vitest';
import { describeArmed, nightCandidates, offeredReset, triggerOnRow } from '../../../src/core/auto-resume/offers.ts';
import { addOneClick, disarm, oneClickChoices } from '../../../src/core/auto-resume/one-click.ts';
import { parseChoices } from '../../../src/core/auto-resume/trigger.ts';
import { DAY, HOUR, iso } from '../../../src/core/time.ts';

const NOW = new Date(2027, 0, 2, 2).getTime();
const RESET = NOW + 3 * HOUR;
const limited = { uid: 'a', reason: 'limited', resetsAt: iso(RESET), since: iso(NOW), host: null };
const trigger = (fields = {}) => ({
  ...parseChoices({ mode: 'after-reset', forHours: 12 }),
  ...{ id: 'old', uid: 'a', enabled: true, running: false, nextRunAt: null, endsAt: null, history: [] },
  ...fields,
});

test('a reset is offered only where a trigger would fire for it', () => {
  expect(offeredReset(limited, NOW)).toBe(RESET);
  expect(offeredReset(limited, RESET)).toBeNull();
  for (const other of [{ host: 'box' }, { archived: true }, { autoContinue: 'cancelled' }, { resetsAt: null }])
    expect(offeredReset({ ...limited, ...other }, NOW)).toBeNull();
});

test('one click outlasts a weekly limit, and only the night keeps the machine awake', () => {
  const weekly = { ...limited, resetsAt: iso(NOW + 150 * HOUR) };
  expect(parseChoices(oneClickChoices(weekly, null, NOW))).toMatchObject({ forHours: 222, keepAwake: false });
  expect(oneClickChoices(weekly, 8, NOW)).toMatchObject({ forHours: 8, keepAwake: true });
  expect(() => oneClickChoices(limited, null, RESET)).toThrow('no longer waits');
});

test('the night lists what is under way first, and leaves out the archived and the closed', () => {
  const sessions = [
    { uid: 'open', reason: 'done', open: true },
    { uid: 'closed', reason: 'closed', open: false },
    { uid: 'archived', reason: 'thinking', archived: true },
    limited,
  ];
  expect(nightCandidates(sessions, NOW).map(({ uid }) => uid)).toEqual(['a', 'open']);
});

test('a new click replaces its own kind and those long over, and never what the user wrote', () => {
  const over = { uid: 'b', endsAt: NOW - 8 * DAY };
  const kept = [
    trigger({ id: 'recent', uid: 'b', endsAt: NOW - DAY }),
    trigger({ id: 'written', ...over, message: 'Mine' }),
    trigger({ id: 'running' }),
    trigger({ id: 'night', keepAwake: true }),
  ];
  const ledger = { triggers: [trigger(), trigger(over), ...kept], attempts: [{ triggerId: 'running', endedAt: null }] };
  const added = trigger({ id: 'new' });
  addOneClick(ledger, added, NOW);
  expect(ledger.triggers).toEqual([...kept, added]);
});

test('cancelling deletes only a click that never ran', () => {
  const triggers = [
    trigger(),
    trigger({ id: 'ran' }),
    trigger({ id: 'written', message: 'Mine' }),
    trigger({ id: 'other' }),
  ];
  const ledger = { triggers, attempts: [{ triggerId: 'ran' }] };
  disarm(ledger, ['old', 'ran', 'written'], NOW);
  expect(ledger.triggers.map(({ id, enabled }) => `${id} ${enabled}`)).toEqual([
    'ran false',
    'written false',
    'other true',
  ]);
});

test('a row shows the next trigger to fire, and a failure until its session moves on', () => {
  const next = trigger({ nextRunAt: iso(RESET) });
  expect(triggerOnRow({ triggers: [trigger(), next] }, limited)).toBe(next);
  expect(describeArmed(next, NOW)).toBe('Resumes at 05:00');
  expect(describeArmed({ ...next, obstacle: 'No CLI' }, NOW)).toBe('Set to resume at 05:00');

  expect(triggerOnRow({ triggers: [{ ...next, endsAt: iso(NOW) }] }, limited)).toBeUndefined();

  const failed = trigger({ enabled: false, history: [{ failed: true, endedAt: iso(RESET), summary: 'Not resumed' }] });
  expect(triggerOnRow({ triggers: [failed] }, limited)).toBe(failed);
  expect(triggerOnRow({ triggers: [failed] }, { ...limited, since: iso(RESET + 1) })).toBeUndefined();
});
