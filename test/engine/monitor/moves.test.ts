import { mkdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR, iso, MINUTE } from '../../../src/core/time.ts';
import { MadeUpClaude } from '../../../src/engine/providers/claude/made-up.ts';
import { idleProcess, scratchHome } from '../../support/home.ts';

const OPEN = { pid: process.pid };
const RESET = Date.now() + HOUR;

const rowsOf = async (home) => Object.fromEntries((await home.status()).sessions.map((row) => [row.id, row]));

const said = (session, fields = {}) => ({
  type: 'user',
  timestamp: iso(Date.now()),
  cwd: session.cwd,
  version: '2.1.358',
  message: { content: 'Go on' },
  ...fields,
});

test('a branch takes over from the original, until that one is taken up again', async () => {
  const home = scratchHome();
  const original = home
    .claude({ ...OPEN, ago: MINUTE })
    .prompt()
    .hitLimit(RESET)
    .exit();
  const watch = await home.watch();
  const branch = home.claude(OPEN);
  branch.write(said(branch, { forkedFrom: { sessionId: original.id } }));
  branch.write({
    type: 'system',
    subtype: 'local_command',
    timestamp: iso(Date.now()),
    commandRun: { command: 'branch' },
  });
  await watch.until(original, 'idle/closed');
  expect(watch.row(original).movedTo).toBe(branch.id);

  original.ago(-1000).prompt().hitLimit(RESET).exit();
  branch.ago(-2000).finish();
  await watch.until(original, 'stalled/limited');
  expect((await rowsOf(home))[original.id]).toMatchObject({ reason: 'limited', movedTo: null });
});

test('a conversation that is left for another keeps its limit', async () => {
  const home = scratchHome();
  const left = home.claude(OPEN).prompt().hitLimit(RESET);
  const watch = await home.watch();
  const resumed = home.claude(OPEN).prompt().finish();
  left.exit();
  await watch.until(resumed, 'your-turn/done');
  await expect.poll(() => watch.row(left).open, { timeout: 20_000 }).toBe(false);
  expect(watch.row(left).reason).toBe('limited');
});

test('a background session that the user stopped has not crashed', async () => {
  const home = scratchHome();
  const [stopped, died] = [1, 2].map(() =>
    home
      .claude({ ...OPEN, ago: MINUTE })
      .prompt()
      .exit(),
  );
  home.write(`.claude/jobs/${stopped.id.slice(0, 8)}/state.json`, { state: 'stopped' });
  expect(await rowsOf(home)).toMatchObject({ [stopped.id]: { reason: 'closed' }, [died.id]: { reason: 'crashed' } });
});

test('a plan that clears the context leaves no crash behind', async () => {
  const home = scratchHome();
  const planning = home.claude(OPEN).prompt().askToRun('plan').exit();
  const next = home.claude(OPEN);
  next.write(said(next, { origin: { kind: 'auto-continuation' }, planContent: '1. Do it' })).finish();
  expect(await rowsOf(home)).toMatchObject({
    [planning.id]: { reason: 'closed', movedTo: next.id },
    [next.id]: { reason: 'done', automatic: false },
  });
});

test('a limit goes with a conversation that is sent to the background', async () => {
  const home = scratchHome();
  const left = home
    .claude({ ...OPEN, ago: MINUTE })
    .prompt()
    .hitLimit(RESET)
    .exit();
  left.write({ type: 'continued-in', continuedInSessionId: 'job' });
  const entry = { ...OPEN, status: 'idle', statusUpdatedAt: Date.now() - MINUTE };
  home.write('.claude/sessions/1.json', { ...entry, sessionId: 'job', kind: 'bg', jobId: 'job' });
  home.write('.claude/sessions/2.json', { ...entry, sessionId: left.id, status: 'busy', parkedJobId: 'job' });
  home.write('.claude/sessions/3.json', { ...entry, sessionId: 'spare', kind: 'bg', jobId: 'spare', spare: true });
  expect((await home.status()).sessions).toMatchObject([
    { id: 'job', reason: 'limited', open: true },
    { id: left.id, reason: 'closed', movedTo: 'job' },
  ]);
});

test("Codex's fork carries a closed thread on, and its side chat does not", async () => {
  const home = scratchHome();
  const limited = () => home.codex({ ago: MINUTE }).prompt().hitLimit(RESET);
  const copyOf = ({ id }, meta = {}) =>
    home
      .codex({ meta: { forked_from_id: id, timestamp: iso(Date.now()), ...meta } })
      .prompt()
      .finish();
  const [forked, chatted] = [limited(), limited()];
  const fork = copyOf(forked);
  copyOf(chatted, { attached_thread: true });
  expect(await rowsOf(home)).toMatchObject({
    [forked.id]: { reason: 'closed', movedTo: fork.id },
    [chatted.id]: { reason: 'limited', movedTo: null },
  });
});

test('a session that was moved to another folder belongs there', async () => {
  const home = scratchHome();
  home.claude().prompt().finish().write({ type: 'relocated', relocatedCwd: '/home/dev/billing' }).prompt().finish();
  expect((await home.status()).sessions).toMatchObject([{ cwd: '/home/dev/billing' }]);
});

test('of two terminals on one session, the one at work speaks', async () => {
  const home = scratchHome();
  const { pid } = idleProcess();
  const first = home
    .claude({ pid, ago: 10 * MINUTE })
    .prompt()
    .run('make');
  home
    .claude({ ...OPEN, id: first.id, ago: 9 * MINUTE })
    .prompt()
    .finish();
  expect((await home.status()).sessions).toMatchObject([{ state: 'working', pid }]);
});

test("a teammate in another pane is its lead's subagent", async () => {
  const home = scratchHome();
  const lead = home
    .claude({ ...OPEN, ago: 6 * MINUTE })
    .prompt()
    .finish()
    .report('busy');
  home.write('.claude/teams/cart/config.json', { leadSessionId: lead.id });
  const mate = home.claude({ ago: 6 * MINUTE });
  mate
    .write(said(mate, { teamName: 'cart', agentName: 'auditor', timestamp: iso(Date.now() - 6 * MINUTE) }))
    .run('make');
  expect((await home.status()).sessions).toMatchObject([
    { id: lead.id, reason: 'subagents', background: { subagents: ['auditor'] } },
  ]);
  // The lead goes on calling itself busy.
  mate.ago(0).finish();
  expect((await home.status()).sessions).toMatchObject([{ id: lead.id, reason: 'done' }]);
});

test('a workflow that has waited for hours at a limit is no silence', async () => {
  const home = scratchHome();
  const session = home
    .claude({ ...OPEN, ago: 3 * HOUR })
    .prompt()
    .finish()
    .report('busy');
  const [{ transcript }] = (await home.status()).sessions;
  const pausedAt = Date.now() - 2 * HOUR;
  const agent = join(transcript.replace(/\.jsonl$/, ''), 'subagents', 'workflows', 'wf_1', 'agent-1.jsonl');
  const limit = { isApiErrorMessage: true, quotaLimits: { status: 'rejected', resetsAt: RESET / 1000 } };
  home.write(relative(home.path, agent), { type: 'assistant', timestamp: iso(pausedAt), ...limit });
  utimesSync(agent, new Date(pausedAt), new Date(pausedAt));
  expect((await rowsOf(home))[session.id]).toMatchObject({ reason: 'limited', autoContinue: 'armed' });
});

test('homes that share their transcripts list a session once, under the home that runs it', async () => {
  const home = scratchHome();
  const work = join(home.path, 'work');
  for (const folder of ['.claude/projects', '.claude/sessions', 'work/sessions'])
    mkdirSync(join(home.path, folder), { recursive: true });
  symlinkSync(join(home.claudeRoot, 'projects'), join(work, 'projects'), 'junction');
  home.settings({ homes: [{ provider: 'claude', path: work, label: 'Work' }] });
  const watch = await home.watch();
  const session = new MadeUpClaude(work, OPEN).prompt().run('make');
  await watch.until(session, 'working/tool');
  expect((await home.status()).sessions).toMatchObject([{ reason: 'tool', account: 'Work' }]);

  mkdirSync(join(work, 'session-env', session.id), { recursive: true });
  await watch.until(session.commandEnds().hitLimit(RESET).exit(), 'stalled/limited');
  for (const { sessions } of [watch.snapshots.at(-1), await home.status()])
    expect(sessions).toMatchObject([{ reason: 'limited', account: 'Work' }]);
  expect(JSON.stringify(watch.snapshots)).not.toContain('"crashed"');
});
