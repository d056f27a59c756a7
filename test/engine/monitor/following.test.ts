import { appendFileSync, readFileSync, renameSync, rmSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR, iso, MINUTE } from '../../../src/core/time.ts';
import { idleProcess, scratchHome } from '../../support/home.ts';

const backdate = (path, age) => utimesSync(path, new Date(Date.now() - age), new Date(Date.now() - age));

describe.for([
  ['by events', {}],
  ['by polling', { AGENT_ISLAND_EVENTS: 'off' }],
])('%s', ([name, env]) => {
  /** With events, the poll is put out of reach, so that it cannot stand in for them. */
  function followedHome() {
    const home = scratchHome(env);
    home.settings({ thresholds: { pollSeconds: name === 'by events' && process.platform === 'linux' ? 600 : 1 } });
    return home;
  }

  test('a first session, in a home that had no folders, goes through a turn', async () => {
    const home = followedHome();
    const watch = await home.watch();
    const session = home.claude({ pid: process.pid });
    await watch.until(session, 'idle/new');
    await watch.until(session.prompt(), 'working/thinking');
    await watch.until(session.askToRun('npm publish'), 'your-turn/approval');
    await watch.until(session.commandEnds().finish(), 'your-turn/done');
    await watch.until(session.exit(), 'idle/closed');
    expect(watch.history(session).join(' ')).not.toMatch(/interrupted|stalled/);
  });

  test('a resumed Codex session is followed in its old date folder', async () => {
    const home = followedHome();
    const session = home
      .codex({ ago: 9 * DAY })
      .prompt()
      .finish();
    backdate(session.path, 9 * DAY);
    const watch = await home.watch();
    expect(watch.snapshots[0].sessions).toEqual([]);
    await watch.until(session.ago(0).prompt(), 'working/thinking');
    await watch.until(session.finish(), 'your-turn/done');
  });
});

test('a silent turn stalls, and recovers', async () => {
  const home = scratchHome();
  home.settings({ thresholds: { stallAfterSeconds: 2 } });
  const watch = await home.watch();
  const session = home.claude({ pid: process.pid }).prompt();
  await watch.until(session, 'stalled/silent');
  await watch.until(session.finish(), 'your-turn/done');
});

test('a killed CLI is a crash, although its registry file stays', async () => {
  const home = scratchHome();
  const cli = idleProcess();
  const session = home.claude({ pid: cli.pid }).prompt().run('make');
  const watch = await home.watch();
  await cli.stop();
  await watch.until(session, 'stalled/crashed');
  expect(watch.history(session)).toEqual(['working/tool', 'stalled/crashed']);
});

test('after /clear the old conversation is over, even if it had failed', async () => {
  const home = scratchHome();
  const before = home.claude({ pid: process.pid }).prompt().fail('API Error: 500');
  const watch = await home.watch();
  before.exit();
  const after = home.claude({ pid: process.pid }).prompt('<command-name>/clear</command-name>').report('idle');
  await watch.until(before, 'idle/closed');
  await watch.until(after, 'idle/new');
  expect(watch.snapshots.at(-1).sessions.filter(({ open }) => open)).toMatchObject([{ id: after.id }]);
});

test('a failed conversation that is only left for another stays failed', async () => {
  const home = scratchHome();
  const before = home.claude({ pid: process.pid }).prompt().fail('API Error: 500');
  const watch = await home.watch();
  before.exit();
  await watch.until(home.claude({ pid: process.pid }).prompt().finish(), 'your-turn/done');
  expect(watch.history(before)).toEqual(['stalled/error']);
});

test('a first look also sees that /clear ended a conversation', async () => {
  const home = scratchHome();
  const [failed, cleared] = [1, 2].map(() => home.claude({ pid: process.pid }).prompt().fail('API Error: 500').exit());
  backdate(failed.path, MINUTE);
  const after = home.claude({ pid: process.pid }).prompt('<command-name>/clear</command-name>').report('idle');
  const reasons = Object.fromEntries((await home.status()).sessions.map(({ id, reason }) => [id, reason]));
  expect(reasons).toEqual({ [failed.id]: 'error', [cleared.id]: 'closed', [after.id]: 'new' });
});

test('background subagents keep their parent working, and its end is announced once', async () => {
  const home = scratchHome();
  const parent = home.claude().prompt();
  const subagent = (name, stop_reason) =>
    home.write(join(parent.path.replace('.jsonl', ''), 'subagents', `agent-${name}.jsonl`), {
      ...{ type: 'assistant', isSidechain: true, uuid: name, timestamp: iso(Date.now()) },
      message: { stop_reason },
    });
  for (const name of ['a', 'b']) subagent(name, null);
  parent.finish();
  subagent('a', 'end_turn');
  const watch = await home.watch();
  subagent('b', 'end_turn');
  await watch.until(parent, 'your-turn/done');
  expect(watch.history(parent)).toEqual(['working/subagents', 'your-turn/done']);
  expect(watch.snapshots.at(-1).sessions).toHaveLength(1);
});

test("a Codex subagent and a rewind's first file are not rows", async () => {
  const home = scratchHome();
  const first = home.codex({ ago: MINUTE }).prompt().fail('Old').close();
  backdate(first.path, MINUTE);
  const rewound = home.codex({ id: first.id }).prompt().finish().close();
  renameSync(rewound.path, rewound.path.replace('.jsonl', '_2.jsonl'));
  const child = home
    .codex({ meta: { parent_thread_id: first.id } })
    .prompt()
    .finish();
  home.codex({ meta: { parent_thread_id: child.id } }).prompt();
  home.codex({ meta: { source: { subagent: 'review' } } }).prompt();
  expect((await home.status()).sessions).toMatchObject([{ id: first.id, reason: 'subagents' }]);
});

test('a file that shrinks, is replaced or vanishes leaves the others right', async () => {
  const home = scratchHome();
  const [session, other] = [home.claude().prompt(), home.claude().prompt()];
  const prompted = readFileSync(session.path);
  session.finish().close();
  const watch = await home.watch();
  truncateSync(session.path, prompted.length);
  await watch.until(session, 'working/thinking');
  const longer = home.claude().prompt().run('make').commandEnds().fail('API Error: 500').close();
  writeFileSync(session.path, readFileSync(longer.path));
  await watch.until(session, 'stalled/error');
  rmSync(session.path);
  await watch.until(session, 'unlisted');
  expect(watch.history(other)).toEqual(['working/thinking']);
});

test('a half-written line waits, and a garbled one is named', async () => {
  const home = scratchHome();
  const session = home.codex().prompt();
  const watch = await home.watch();
  appendFileSync(session.path, 'not json\n{"payload":{"type":"task_com');
  await expect
    .poll(() => watch.snapshots.at(-1).problems, { timeout: 15_000 })
    .toEqual([
      { subject: session.path, code: 'lines-skipped', message: 'Skipped 1 line: not UTF-8 JSON, or over 32 MB' },
    ]);
  appendFileSync(session.path, 'plete"}}\n');
  await watch.until(session, 'your-turn/done');
});

test('titles come from the transcript, the Codex index and Claude Desktop, which also archives', async () => {
  const home = scratchHome();
  const renamed = home
    .claude({ title: 'Generated' })
    .prompt()
    .write({ type: 'custom-title', customTitle: '结账 race' });
  const untitled = home.claude().prompt('\x1b[31mFix\nthis');
  const codex = home.codex({ title: 'First name' }).prompt();
  appendFileSync(join(home.codexRoot, 'session_index.jsonl'), `{"id":"${codex.id}","thread_name":"Second name"}\r\n`);
  const [desktop, archived] = [home.claude({ title: 'Generated' }).prompt(), home.claude().prompt().finish()];
  const store = { darwin: 'Library/Application Support', win32: 'AppData/Roaming' }[process.platform] ?? '.config';
  const record = (name, fields) => home.write(`${store}/Claude/claude-code-sessions/a/b/local_${name}.json`, fields);
  record(1, { cliSessionId: desktop.id, title: 'From Desktop' });
  record(2, { cliSessionId: archived.id, isArchived: true });
  record(3, '{');
  expect(Object.fromEntries((await home.status()).sessions.map(({ id, title }) => [id, title]))).toEqual({
    [renamed.id]: '结账 race',
    [untitled.id]: 'Fix this',
    [codex.id]: 'Second name',
    [desktop.id]: 'From Desktop',
  });
});

test('the list holds what is open or under a day old, most urgent first, with each provider at its worst', async () => {
  const home = scratchHome();
  const old = (options) => {
    const session = home
      .claude({ ago: 3 * DAY, ...options })
      .prompt()
      .finish();
    backdate(session.path, 3 * DAY);
    return session;
  };
  old();
  const resetsAt = Math.round(Date.now() / 1000) * 1000 + HOUR;
  const sessions = [
    home.claude({ pid: process.pid, ago: MINUTE }).prompt().ask('Round up?'),
    home.codex({ ago: MINUTE }).prompt().hitLimit(resetsAt),
    home.claude({ ago: 30_000 }).prompt().finish(),
    old({ pid: process.pid }),
    home.codex().prompt().run('make'),
  ];
  const snapshot = await home.status();
  expect(snapshot.sessions.map(({ id }) => id)).toEqual(sessions.map(({ id }) => id));
  expect(snapshot.providers).toMatchObject({ claude: 'your-turn', codex: 'stalled' });
  expect(snapshot.sessions.slice(0, 2)).toMatchObject([{ detail: 'Round up?' }, { resetsAt: iso(resetsAt) }]);
  expect(snapshot.sources[1].usage[0]).toMatchObject({
    window: 'five-hour',
    usedPercent: 100,
    resetsAt: iso(resetsAt),
  });
});

test("a limit's reset is read from its text, and Claude Code's own plan is shown", async () => {
  const home = scratchHome();
  const notice = (content) => ({ type: 'system', subtype: 'informational', content });
  const session = home.claude({ pid: process.pid }).prompt();
  session.fail("You've hit your limit · resets Jan 5, 2099 at 8pm (Asia/Tokyo)", { error: 'rate_limit' });
  session.write(notice('Usage limit reached · set to continue automatically at 8pm'));
  expect((await home.status()).sessions).toMatchObject([
    { resetsAt: '2099-01-05T11:00:00.000Z', autoContinue: 'armed' },
  ]);
  session.write(notice('Automatic continue cancelled · /rate-limit-options to re-arm'));
  expect((await home.status()).sessions).toMatchObject([{ autoContinue: 'cancelled' }]);
});

test('CLAUDE_CONFIG_DIR and CODEX_HOME move the folders', async () => {
  const moved = scratchHome();
  const sessions = [moved.claude().prompt(), moved.codex().prompt()];
  const home = scratchHome({ CLAUDE_CONFIG_DIR: moved.claudeRoot, CODEX_HOME: moved.codexRoot });
  home.claude().prompt();
  expect((await home.status()).sessions.map(({ id }) => id).sort()).toEqual(sessions.map(({ id }) => id).sort());
});
