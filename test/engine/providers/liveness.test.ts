import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { descendantsOf } from '../../../src/core/processes.ts';
import { MINUTE } from '../../../src/core/time.ts';
import { parseCim } from '../../../src/system/processes/cim.ts';
import { parseLocks } from '../../../src/system/processes/proc.ts';
import { parseLsof, parsePs } from '../../../src/system/processes/ps.ts';
import { codexDaemon, codexHolder, lockOf } from '../../support/codex-holder.ts';
import { scratchHome } from '../../support/home.ts';

const NOW = Date.UTC(2027, 0, 2, 12);
const CURRENT = { meta: { cli_version: '0.177.4' } };
const ESCALATED = { sandbox_permissions: 'require_escalated' };

test("ps output in macOS's form", () => {
  const output = `    1     0 Ss   ??       Fri Jan  1 08:00:02 2027     /sbin/launchd
 4242  4100 S+   ttys003  Sat Jan  2 09:41:07 2027     /Users/dev/我的 tools/claude --resume
 4250  4242 Z    ttys003  Sat Jan  2 09:42:00 2027     <defunct>
 4300     1 S    ??       Sun Jan  3 09:42:00 2027     codex app-server
`;
  expect(parsePs(output, NOW)).toMatchObject([
    { pid: 1, tty: null },
    {
      pid: 4242,
      parent: 4100,
      tty: '/dev/ttys003',
      startedAt: Date.UTC(2027, 0, 2, 9, 41, 7),
      command: '/Users/dev/我的 tools/claude --resume',
    },
    { pid: 4300, startedAt: null },
  ]);
});

test('lsof fields and the kernel lock table', () => {
  expect([...parseLsof('p71\nf12\ni900\nf13\ni901\np80\nf3\ni77\n')]).toEqual([
    [900, 71],
    [901, 71],
    [77, 80],
  ]);
  const locks =
    '1: POSIX  ADVISORY  READ 9 fe:01:5 128 128\n2: FLOCK  ADVISORY  WRITE 71 fe:01:900 0 EOF\n2: -> FLOCK  ADVISORY  WRITE 80 fe:01:900 0 EOF\n';
  expect([...parseLocks(locks)]).toEqual([[900, 71]]);
});

test("PowerShell's rows, where a parent younger than its child is a reused pid", () => {
  const output = [
    '{"pid":0,"parent":0,"name":"System Idle Process","command":null,"start":null}',
    '{"pid":10,"parent":4,"name":"codex.exe","command":"C:\\\\bin\\\\codex.exe","start":"2027-01-02T09:00:00.1234567Z"}',
    '{"pid":11,"parent":10,"name":"old.exe","command":null,"start":"2027-01-02T08:00:00.0000000Z"}',
    '{"pid":12,"parent":10,"name":"npm.exe","command":"npm ci","start":"2027-01-02T09:30:00.0000000Z"}',
    'end',
  ].join('\r\n');
  const table = parseCim(output, NOW);
  expect(table.map(({ command }) => command)).toEqual([
    'System Idle Process',
    'C:\\bin\\codex.exe',
    'old.exe',
    'npm ci',
  ]);
  expect(descendantsOf(table, [10])).toMatchObject([{ pid: 12 }]);
});

describe("Claude Code's registry", () => {
  async function rowWith(entry, env = {}) {
    const home = scratchHome(env);
    const { id } = home.claude({ pid: process.pid, ago: MINUTE }).prompt().run('make').exit();
    const usual = { pid: process.pid, sessionId: id, status: 'busy', statusUpdatedAt: Date.now() - MINUTE };
    home.write(`.claude/sessions/${process.pid}.json`, typeof entry === 'string' ? entry : { ...usual, ...entry });
    return (await home.status()).sessions[0];
  }

  test('a live pid is alive', async () => {
    expect(await rowWith({ startedAt: Date.now() })).toMatchObject({ reason: 'tool', open: true, pid: process.pid });
  });
  test('a reused pid is gone', async () => {
    expect(await rowWith({ procStart: '1', startedAt: Date.UTC(2020, 0) })).toMatchObject({
      reason: 'crashed',
      open: false,
    });
  });
  test("a container's pid is unknown, and its prompt still shows", async () => {
    const foreign = { pid: 999_999, pidDomain: 'linux:other:pid:[1]' };
    expect(await rowWith(foreign)).toMatchObject({ reason: 'tool', open: null });
    expect(await rowWith({ ...foreign, status: 'waiting' })).toMatchObject({ reason: 'approval', open: null });
  });
  test.for([
    ['permission prompt', 'approval'],
    ['approve Bash', 'approval'],
    ['input needed', 'question'],
    ['approve AskUserQuestion', 'question'],
    ['dialog open', 'tool'],
  ])('waiting for "%s" is %s', async ([waitingFor, reason]) => {
    expect(await rowWith({ status: 'waiting', waitingFor })).toMatchObject({ reason });
  });
  test('an idle background worker is not a row', async () => {
    const home = scratchHome();
    home.write(`.claude/sessions/${process.pid}.json`, {
      pid: process.pid,
      sessionId: 'a',
      kind: 'bg',
      status: 'idle',
    });
    expect((await home.status()).sessions).toEqual([]);
  });
  test('a half-written entry is unknown', async () => {
    expect(await rowWith('{"pid":')).toMatchObject({ reason: 'tool', open: null });
  });
  test('a look-up that fails is unknown', async () => {
    expect(await rowWith({}, { AGENT_ISLAND_PROCESSES: 'ps', PATH: '' })).toMatchObject({ reason: 'tool', open: null });
  });
});

describe.runIf(process.platform === 'linux')('Codex on Linux', () => {
  test('without the daemon, an escalated call waits until its process exists', async () => {
    const home = scratchHome();
    const session = home.codex(CURRENT);
    const holder = await codexHolder(home, [lockOf(home, session)]);
    session.prompt();
    const watch = await home.watch();
    await watch.until(session.run('npm ci', ESCALATED), 'your-turn/approval');
    expect(watch.row(session).detail).toBe('Shell: npm ci');
    holder.startCommand();
    await watch.until(session, 'working/tool');
    await watch.until(session.commandEnds().finish(), 'your-turn/done');
    rmSync(lockOf(home, session));
    await watch.until(session, 'idle/closed');
  });

  test('a process that is younger than the open turn has only reopened it', async () => {
    const home = scratchHome();
    const session = home
      .codex({ ...CURRENT, ago: MINUTE })
      .prompt()
      .run('npm ci');
    await codexHolder(home, [lockOf(home, session)]);
    expect((await home.status()).sessions).toMatchObject([{ reason: 'crashed', open: true }]);
  });

  test('the daemon is asked only in doubt, under a name that changes nothing, and the files decide once it is gone', async () => {
    const home = scratchHome();
    const session = home.codex(CURRENT);
    await codexHolder(home, [lockOf(home, session)], 'app-server');
    const status = { type: 'active', activeFlags: [] };
    const daemon = await codexDaemon(home, ({ id }) => JSON.stringify({ id, result: { thread: { status } } }));
    const watch = await home.watch();
    await watch.until(session.prompt(), 'working/thinking');
    expect(daemon.requests).toEqual([]);
    await watch.until(session.run('npm ci'), 'working/tool');
    expect(daemon.requests[0].params.clientInfo.name).toBe('codex_app_server_daemon');
    expect(new Set(daemon.requests.map(({ method }) => method))).toEqual(
      new Set(['initialize', 'initialized', 'thread/read']),
    );
    status.activeFlags = ['waitingOnApproval'];
    daemon.push();
    await watch.until(session, 'your-turn/approval');
    daemon.close();
    await watch.until(session, 'working/tool');
  });

  test.for([
    ['hangs', () => undefined],
    ['talks nonsense', () => '<html>'],
    ['refuses', ({ id }) => JSON.stringify({ id, error: { code: -32600 } })],
    ['names a new status', ({ id }) => JSON.stringify({ id, result: { thread: { status: { type: 'dreaming' } } } })],
  ])('the files decide when the daemon %s', async ([, answer]) => {
    const home = scratchHome();
    const session = home.codex(CURRENT);
    await codexHolder(home, [lockOf(home, session)], 'app-server');
    const daemon = await codexDaemon(home, answer);
    session.prompt().run('npm ci', ESCALATED);
    expect((await home.status()).sessions).toMatchObject([{ reason: 'approval' }]);
    expect(daemon.requests).not.toEqual([]);
  });
});
