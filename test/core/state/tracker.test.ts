import fc from 'fast-check';
import { expect, test } from 'vitest';
import { STATE_OF } from '../../../src/core/snapshot.ts';
import { ended } from '../../../src/core/state/events.ts';
import { GONE, NO_SIGNAL } from '../../../src/core/state/evidence.ts';
import { DEFAULT_THRESHOLDS } from '../../../src/core/state/thresholds.ts';
import { Tracker } from '../../../src/core/state/tracker.ts';
import { advance } from '../../../src/core/state/turn.ts';
import { HOUR, MINUTE, SECOND } from '../../../src/core/time.ts';

const START = { kind: 'start', automatic: false };
const CALL = {
  kind: 'output',
  calls: [{ id: 'call', kind: 'tool', detail: 'Bash: make' }],
  reply: null,
  reopens: true,
};

/** A session on a clock of its own, looked at after each change and whenever a verdict falls due. */
function play() {
  const tracker = new Tracker();
  const world = { now: Date.UTC(2027, 0), turn: null, live: NO_SIGNAL, shown: [], judgement: null };
  function look() {
    const observation = {
      turn: world.turn,
      live: world.live,
      subagents: [],
      surface: 'terminal',
      modifiedAt: null,
      replaced: false,
    };
    world.judgement = tracker.observe(observation, world.now, DEFAULT_THRESHOLDS);
    const label = world.judgement && `${world.judgement.state}/${world.judgement.verdict.reason}`;
    if (label && label !== world.shown.at(-1)) world.shown.push(label);
    return world;
  }
  return Object.assign(world, {
    record(event) {
      world.turn = advance(world.turn, event, { key: `at-${world.now}`, at: world.now });
      return look();
    },
    signal(status) {
      world.live = status === 'gone' ? GONE : { liveness: 'alive', pid: 7, status, statusSince: status && world.now };
      return look();
    },
    pass(time) {
      const end = world.now + time;
      while (world.now < end) {
        world.now = Math.min(end, tracker.due ?? end, world.now + 6 * SECOND);
        look();
      }
      return world;
    },
    sleep(time) {
      world.now += time;
      tracker.wake(world.now);
      return look();
    },
  });
}

test('a silent turn stalls after five minutes and fades fifteen later, but stays news', () => {
  const session = play()
    .record(START)
    .pass(5 * MINUTE - SECOND);
  expect(session.shown).toEqual(['working/thinking']);
  expect(session.pass(SECOND).shown.at(-1)).toBe('stalled/silent');
  expect(session.pass(15 * MINUTE - SECOND).judgement.state).toBe('stalled');
  expect(session.pass(SECOND).judgement).toMatchObject({
    state: 'idle',
    verdict: { reason: 'silent' },
    needsYou: true,
  });
});

test('a turn that goes straight on is never done', () => {
  const session = play().record(START).pass(SECOND).record(ended('done')).pass(90).record(START).pass(SECOND);
  expect(session.shown).toEqual(['working/thinking']);
});

test('a registry that leads the transcript by 850 ms shows neither Esc nor the previous ending', () => {
  const session = play().signal('busy').record(START).pass(SECOND).signal('idle').pass(850).record(ended('error'));
  session
    .pass(MINUTE)
    .signal('busy')
    .pass(2 * SECOND)
    .signal('idle')
    .pass(850)
    .record(START)
    .record(ended('done'));
  expect(session.pass(MINUTE).shown).toEqual([
    'working/thinking',
    'stalled/error',
    'working/thinking',
    'your-turn/done',
  ]);
});

test('a slash command that makes the CLI busy for a moment shows nothing', () => {
  const session = play().signal('busy').record(START).record(ended('done')).signal('idle').pass(MINUTE);
  expect(session.signal('busy').pass(100).signal('idle').pass(MINUTE).shown).toEqual([
    'working/thinking',
    'your-turn/done',
  ]);
});

test('an exit after Esc, which left the turn open, is no crash', () => {
  const session = play()
    .signal('busy')
    .record(START)
    .pass(SECOND)
    .signal('idle')
    .pass(MINUTE)
    .signal('gone')
    .pass(MINUTE);
  expect(session.shown).toEqual(['working/thinking', 'your-turn/interrupted', 'idle/closed']);
});

test('an exit that is seen before the last record is no crash', () => {
  const session = play()
    .signal('busy')
    .record(START)
    .pass(SECOND)
    .signal('gone')
    .pass(800)
    .record(ended('done'))
    .pass(MINUTE);
  expect(session.shown).toEqual(['working/thinking', 'idle/closed']);
});

test('a turn that moves on with no process in sight is running elsewhere', () => {
  const session = play().signal('gone').record(START).pass(MINUTE).record(ended('done')).pass(MINUTE);
  expect(session.shown).toEqual(['working/thinking', 'your-turn/done']);
});

test.for([8 * HOUR, -2 * HOUR])('a jump of the clock by %i ms is not silence', (jump) => {
  expect(
    play()
      .record(START)
      .pass(4 * MINUTE)
      .sleep(jump)
      .pass(4 * MINUTE).shown,
  ).toEqual(['working/thinking']);
});

test('a turn that stays silent after waking stalls, and one that had stalled does not come back to life', () => {
  const session = play()
    .record(START)
    .sleep(8 * HOUR)
    .pass(6 * MINUTE)
    .sleep(MINUTE)
    .pass(MINUTE);
  expect(session.shown).toEqual(['working/thinking', 'stalled/silent']);
});

test('time at a prompt does not count against the command that follows', () => {
  const session = play()
    .signal(null)
    .record(START)
    .record(CALL)
    .signal('approval')
    .pass(2 * HOUR)
    .signal(null)
    .pass(20 * MINUTE);
  expect(session.shown).toEqual(['working/thinking', 'working/tool', 'your-turn/approval', 'working/tool']);
});

test('each prompt has a key of its own, although it wrote no record', () => {
  const session = play().signal('busy').record(START);
  const nextKey = () => session.signal('busy').pass(SECOND).signal('approval').pass(SECOND).judgement.verdict.key;
  expect(nextKey()).not.toBe(nextKey());
});

test('whatever happens, the state fits its reason, settles, and calls only a known death a death', () => {
  const events = [START, CALL, ...['done', 'interrupted', 'limited', 'error'].map((reason) => ended(reason))];
  const step = fc.oneof(
    fc.tuple(fc.constant('record'), fc.constantFrom(...events)),
    fc.tuple(fc.constant('signal'), fc.constantFrom('busy', 'idle', 'approval', 'question', 'gone', null)),
    fc.tuple(fc.constantFrom('pass', 'sleep'), fc.constantFrom(10, 300, 2 * SECOND, 6 * MINUTE)),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
      const session = play().pass(1);
      for (const [action, value] of steps) session[action](value);
      const { state, verdict } = session.pass(3 * SECOND).judgement;
      expect(['idle', STATE_OF[verdict.reason]]).toContain(state);
      expect(verdict.since).toBeLessThanOrEqual(session.now);
      if (session.live.liveness !== 'gone') expect(['crashed', 'closed']).not.toContain(verdict.reason);
      expect(session.pass(2 * HOUR).judgement.state).toMatch(/idle|your-turn/);
    }),
  );
});
