import { mkdtempSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { extendProgress, NO_PROGRESS } from '../../../src/core/auto-resume/outcome.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/core/time.ts';
import { Scheduler } from '../../../src/engine/auto-resume/scheduler.ts';
import { readLedger } from '../../../src/engine/auto-resume/store.ts';
import { Triggers } from '../../../src/engine/auto-resume/triggers.ts';
import { NOW } from '../../core/auto-resume/support.ts';
import { World } from './made-up-world.ts';

// The scheduler, the clicks, the claims and the stored ledger are real. Only the agents are made up.
let world: World;
vi.mock('../../../src/engine/auto-resume/read-afresh.ts', async (original) => ({
  ...(await original()),
  readAfresh: async () => world.snapshot,
}));
vi.mock('../../../src/engine/auto-resume/inspect.ts', () => ({ inspect: async (found) => world.inspect(found) }));
vi.mock('../../../src/engine/auto-resume/find-cli.ts', () => ({ findCli: async () => null }));
vi.mock('../../../src/engine/auto-resume/deliver.ts', () => ({ deliver: async (run) => world.deliver(run) }));
vi.mock('../../../src/engine/auto-resume/run-process.ts', () => ({
  processOf: (run) => run.process,
  isAlive: async () => false,
}));
vi.mock('../../../src/engine/auto-resume/progress.ts', () => ({
  cursorAtEnd: async (target) => world.cursorAtEnd(target),
  ProgressReader: class {
    constructor(private readonly run) {}
    read = async () => extendProgress(NO_PROGRESS, world.eventsSince(this.run), this.run.route);
    close() {}
  },
}));

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => void vi.useRealTimers());

function start(sessions) {
  vi.setSystemTime(NOW);
  process.env.AGENT_ISLAND_HOME = mkdtempSync(join(homedir(), 'data-'));
  world = new World(sessions);
  const notices = [];
  const hub = {
    get snapshot() {
      return world.snapshot;
    },
    settings: { homes: [] },
    leads: () => true,
    setProblems() {},
    notify: (notice) => notices.push(notice),
  };
  return { hub, notices, views: new Triggers(hub), uids: [...world.sessions.keys()] };
}
const pass = (time) => vi.setSystemTime(Date.now() + time);

const EVENTS = ['limit', 'limit', 'limit', 'overload', 'prompt', 'work', 'clear', 'branch', 'refuse-continue'];
const MISHAPS = [
  'offline',
  'no-folder',
  'fast-clock',
  'clock-back',
  'restart',
  'sleep',
  'ends-limited',
  'ends-overload',
  'ends-login',
];
const CLICKS = [
  'resume-at',
  'resume-at',
  'tonight',
  'tonight',
  'cancel',
  'cancel-all',
  'add',
  'disable',
  'enable',
  'remove',
];

const happening = fc.record({
  kind: fc.constantFrom(...EVENTS, ...MISHAPS, ...CLICKS),
  which: fc.nat(2),
  minutes: fc.oneof(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 30, max: 900 })),
  choices: fc.constantFrom(
    { mode: 'after-reset' },
    { mode: 'on-error' },
    { mode: 'every-reset', onError: true },
    { mode: 'interval', hours: 7 },
  ),
});

/** Returns how many runs were made, tried again and withdrawn. */
async function liveAMonth(happenings) {
  const { hub, notices, views, uids } = start(3);
  let scheduler = new Scheduler(hub);
  /** What the views have promised for each session: the earliest time, and how much had been sent and told by then. */
  const promises = new Map();
  const toldOf = (uid) => notices.filter(({ session }) => session?.uid === uid).length;
  const stateOf = (uid) =>
    JSON.stringify([
      world.sessions.get(uid),
      ...Object.values(readLedger())
        .flat()
        .filter((entry) => entry.uid === uid),
    ]);
  const resumed = new Set();

  async function promisedNow() {
    const times = new Map();
    for (const { uid, nextRunAt } of (await views.list()).triggers)
      if (nextRunAt) times.set(uid, Math.min(times.get(uid) ?? Infinity, Date.parse(nextRunAt)));
    return times;
  }

  /** One tick, in which only a run that was promised and due may be made. Returns when the next one is due. */
  async function tick() {
    const [before, sentBefore] = [await promisedNow(), world.sent.length];
    await scheduler.tick();
    for (const { run, session, at, hasOutput } of world.sent.slice(sentBefore)) {
      expect(before.get(run.uid), 'a run that was not promised').toBeLessThanOrEqual(at);
      expect([session.reason === 'thinking', session.movedTo, session.autoContinue]).toEqual([false, null, null]);
      const stop = run.kind === 'interval' ? run.id : `${run.uid} ${run.reset ?? session.key}`;
      expect(resumed.has(stop), `${stop} was resumed twice`).toBe(false);
      if (hasOutput) resumed.add(stop);
      await scheduler.tick();
    }
    const after = await promisedNow();
    for (const [uid, promise] of promises) {
      const isWithdrawn = toldOf(uid) > promise.told;
      const isMade = world.sent.slice(promise.sent).some(({ run }) => run.uid === uid);
      const isUndecided = world.sessions.get(uid).reason === 'thinking';
      if (isWithdrawn || isMade || after.has(uid)) promises.delete(uid);
      else
        expect(
          isUndecided,
          `the promise for ${uid} went in silence at ${Date.now()}, ${JSON.stringify(promise)}: ${stateOf(uid)}`,
        ).toBe(true);
    }
    for (const [uid, at] of after) promises.set(uid, { at, told: toldOf(uid), sent: world.sent.length });
    return Math.min(...after.values());
  }

  async function stayAwake(length) {
    const until = Date.now() + length;
    for (let overdue = 0; Date.now() < until; ) {
      const wait = (await tick()) - Date.now();
      overdue = wait < 0 ? overdue + 1 : 0;
      expect(overdue, 'a promised run is overdue').toBeLessThan(20);
      pass(Math.max(5 * SECOND, Math.min(wait, until - Date.now())));
    }
  }

  async function click(kind, uid, choices) {
    const session = world.sessions.get(uid);
    const own = readLedger().triggers.filter((trigger) => trigger.uid === uid);
    const id = own.at(-1)?.id;
    if (kind === 'resume-at' && Date.parse(session.resetsAt) > Date.now() && !session.movedTo && !session.autoContinue)
      await views.arm(session, null, null);
    if (kind === 'tonight') await views.arm(session, 12, null);
    if (kind === 'add' && own.length < 3) await views.add(session, choices, null);
    if (kind === 'cancel') await views.cancelForSession(uid);
    if (kind === 'cancel-all') await views.cancelNight();
    if (id && (kind === 'disable' || kind === 'enable')) await views.setEnabled(id, kind === 'enable');
    if (id && kind === 'remove') await views.remove(id);
    // What the user calls off themselves needs no notice.
    for (const each of kind === 'cancel-all' ? uids : [uid]) promises.delete(each);
  }

  function setSkew(skew) {
    pass(skew - world.skew);
    world.skew = skew;
  }

  for (const uid of uids) await click('add', uid, { mode: 'after-reset', onError: true });
  for (let index = 0; Date.now() < NOW + 30 * DAY; index++) {
    const { kind, which, minutes, choices } = happenings[index % happenings.length];
    const uid = uids[which];
    const isLimited = world.sessions.get(uid).reason === 'limited';
    Object.assign(world, { isOffline: kind === 'offline', hasFolder: kind !== 'no-folder' });
    if (CLICKS.includes(kind)) await click(kind, uid, choices);
    const ending = { limit: 'limited', overload: 'overload', prompt: 'done', work: 'thinking' }[kind];
    if (ending) world.turn(uid, ending);
    if (kind === 'clear') world.change(uid, { reason: 'closed', resetsAt: null, autoContinue: null });
    if (kind === 'branch') world.change(uid, { movedTo: 'another' });
    if (kind === 'refuse-continue' && isLimited) world.change(uid, { autoContinue: 'cancelled' });
    if (kind.startsWith('ends-')) world.nextEnding = kind.slice('ends-'.length);
    if (kind === 'fast-clock') setSkew(15 * SECOND);
    if (kind === 'clock-back') setSkew(world.skew < 0 ? 0 : -2 * HOUR);
    if (kind === 'restart') scheduler = new Scheduler(hub);
    if (kind === 'sleep') pass(3 * minutes * MINUTE);
    else await stayAwake(minutes * MINUTE);
  }
  expect(notices.filter(({ session }) => session === null)).toEqual([]);
  const retries = world.sent.filter(({ run }) => run.tries > 1).length;
  return [resumed.size, retries, notices.filter(({ body }) => body.code === 'run-skipped').length];
}

test('in a month of mishaps and clicks, every promised run happens once or is withdrawn with a notice, and no other', {
  timeout: 600_000,
}, async () => {
  let totals = [0, 0, 0];
  await fc.assert(
    fc.asyncProperty(fc.array(happening, { minLength: 150, maxLength: 200 }), async (happenings) => {
      totals = (await liveAMonth(happenings)).map((count, index) => count + totals[index]);
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 4), endOnFailure: true, unbiased: true },
  );
  expect(Math.min(...totals), `${totals}`).toBeGreaterThan(2);
});

test('a trigger that throws holds up no other, and is told once', async () => {
  const { hub, notices, views, uids } = start(2);
  for (const uid of uids) {
    world.turn(uid, 'limited');
    await views.add(world.sessions.get(uid), { mode: 'after-reset' }, null);
  }
  world.isBroken.add(uids[0]);
  pass(6 * HOUR);
  const scheduler = new Scheduler(hub);
  for (let ticks = 0; ticks < 3; ticks++) await scheduler.tick();
  expect(world.sent.map(({ run }) => run.uid)).toEqual([uids[1]]);
  expect(notices.map(({ title }) => title.code)).toEqual(['resume-held-up', 'resume-title']);
  expect((await views.list()).triggers).toHaveLength(2);
});

test('a process that no longer leads sends nothing', async () => {
  const { hub, views, uids } = start(1);
  world.turn(uids[0], 'limited');
  await views.add(world.sessions.get(uids[0]), { mode: 'after-reset' }, null);
  pass(6 * HOUR);
  await new Scheduler({ ...hub, leads: () => false }).tick();
  expect([world.sent, readLedger().attempts]).toEqual([[], []]);
});
