import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN } from '../support/home.ts';
import { call, openAsking, question } from './answering.ts';
import { lagging } from './rig/model.ts';
import { ANSWER, eventually } from './rig/rig.ts';

const PLAN = '# Fix the basket\n\n1. Round once';
/** The plan goes in a file that the CLI has named to the model. */
const planning =
  ({ model }, plan = PLAN) =>
  () => {
    const [path] = /\/[^ "`]+\/plans\/[\w-]+\.md/.exec(JSON.stringify(model.requests.at(-1).body));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, plan);
    return lagging(call('ExitPlanMode', {}));
  };
const asking = (...questions) =>
  lagging(call('AskUserQuestion', { questions: questions.map((each) => ({ multiSelect: false, ...each })) }));

test('Claude Code takes each kind of answer through the plugin', async () => {
  const claude = await openAsking('claude');
  const path = join(claude.project, 'notes.txt');
  writeFileSync(path, 'a\nb\nb\n');
  await claude.prompt(
    lagging({ ask: 'touch allowed\nuntil [ -e go ]; do sleep 0.1; done' }),
    lagging({ ask: 'touch denied' }),
    call('Read', { file_path: path }),
    lagging(call('Edit', { file_path: path, old_string: 'b', new_string: 'c', replace_all: true })),
    asking(question('Which store?', 'Postgres', 'Redis')),
    asking(question('Which day?', 'Monday', 'Friday'), question('Which hour?', 'Nine', 'Ten')),
    call('EnterPlanMode', {}),
    planning(claude),
    planning(claude, `${PLAN}\n2. Test it`),
  );
  const first = await claude.request();
  expect(first).toMatchObject({ kind: 'command', cwd: claude.project, reason: 'Do the next step' });
  expect(JSON.parse((await claude.island('status', '--json')).stdout).sessions[0].request).toEqual(first);
  const mailbox = join(claude.data, 'hooks');
  const modes = [mailbox, ...readdirSync(mailbox).map((name) => join(mailbox, name))].map(
    (each) => statSync(each).mode & 0o777,
  );
  expect(modes).toEqual([0o700, 0o600]);
  expect(await claude.answer(first, '--allow')).toMatch(/^Allowed:.*touch allowed/s);
  writeFileSync(join(claude.project, 'go'), '');

  const second = await claude.request({ text: 'touch denied', answerable: true });
  expect(await claude.answer(first, '--allow')).toMatch(/^1 .*Nothing was sent/);
  expect(await claude.answer(second, '--deny', '--message', 'Not on a Friday')).toMatch(/^Denied/);
  await claude.told('Not on a Friday');

  const edit = await claude.request();
  expect(edit).toMatchObject({ kind: 'edit', text: `--- ${path}\n+++ ${path}\n@@ -1,3 +1,3 @@\n a\n-b\n-b\n+c\n+c\n` });
  expect(await claude.answer(edit, '--allow')).toMatch(/^Allowed/);

  const one = await claude.request({ kind: 'question', options: ['Postgres', 'Redis'], answerable: true });
  expect(await claude.answer(one, '--choose', 'Redis')).toMatch(/^Answered/);
  await claude.told('"Which store?"="Redis"');
  expect(await claude.answer(await claude.request(), '--choose', 'Friday', '--choose', 'After lunch')).toMatch(
    /^Answered/,
  );
  await claude.told('"Which hour?"="After lunch"');

  const plan = await claude.request({ kind: 'plan', text: PLAN, answerable: true });
  expect(await claude.answer(plan, '--deny', '--message', 'Add a test')).toMatch(/^Plan sent back/);
  await claude.told('Add a test');
  expect(await claude.answer(await claude.request(), '--allow')).toMatch(/^Plan accepted/);
  await claude.settled();
  expect(['allowed', 'denied'].filter(claude.has)).toEqual(['allowed']);
  expect(readFileSync(path, 'utf8')).toBe('a\nc\nc\n');
  expect(readdirSync(mailbox)).toEqual([]);
});

test('the plugin gives way to the terminal, with one request or two, and goes when the app is killed', async () => {
  const claude = await openAsking('claude');
  await claude.prompt({ ask: 'touch started; until [ -e go ]; do sleep 0.1; done' });
  const late = await claude.request();
  await claude.terminal.approve();
  expect(await claude.answer(late, '--deny')).toMatch(/^1 .*Nothing was sent/);
  await eventually(async () => expect(await claude.hooks('request')).toEqual([]));
  writeFileSync(join(claude.project, 'go'), '');
  await claude.settled();

  await claude.prompt({ ask: 'touch raced' });
  const raced = await claude.request();
  const [said] = await Promise.all([claude.answer(raced, '--deny'), claude.terminal.approve().catch(() => {})]);
  await claude.settled();
  expect(said).toMatch(claude.has('raced') ? /^1 / : /^Denied/);

  const outside = ['one', 'two', 'three'].map((name) => join(claude.home, `${name}.txt`));
  for (const path of outside) writeFileSync(path, `Inside ${path}`);
  await claude.prompt({ calls: outside.map((path) => ({ name: 'Read', input: { file_path: path } })) });
  const first = await claude.request({ answerable: true, others: [expect.any(String), expect.any(String)] });
  expect((await claude.island('answer', claude.row().id, '--allow')).stderr).toContain('3 requests are waiting');
  expect(await claude.answer(first, '--deny')).toMatch(/^Denied/);
  await claude.terminal.see(/\d of \d/);
  await eventually(async () => {
    if ((await claude.hooks('request')).length > 1) await claude.terminal.press('Enter');
    await eventually(async () => expect(await claude.hooks('request')).toHaveLength(1), 5000);
  });
  const last = await eventually(async () => {
    const request = await claude.request();
    expect(request.others).toBeUndefined();
    return request;
  });
  await claude.terminal.see(JSON.parse(last.text).file_path.split('/').at(-1));
  expect(await claude.answer(last, '--allow')).toMatch(/^Allowed/);
  await claude.told(`Inside ${JSON.parse(last.text).file_path}`);
  await claude.settled();

  await claude.prompt({ ask: 'touch orphan' });
  const { id } = await claude.request();
  await claude.daemon.kill();
  await eventually(async () => expect(await claude.hooks('request')).toEqual([]));
  await claude.startDaemon();
  await claude.request({ id, text: 'touch orphan', answerable: false, obstacle: 'needs-app' });
  await claude.terminal.approve();
  await claude.settled();

  // An open session keeps its hooks, which must not refuse a call for want of their files.
  await claude.island('plugin', 'remove');
  await claude.prompt({ ask: 'touch unplugged' });
  await claude.request({ obstacle: 'needs-plugin' });
  await claude.terminal.approve();
  await claude.settled();
  expect(['orphan', 'unplugged'].filter(claude.has)).toHaveLength(2);
});

test.for([true, false])('a headless run and a background subagent are not held up (plugin: %s)', async (plugin) => {
  const claude = await openAsking('claude', { plugin });
  claude.model.script('Run alone', { ask: 'touch headless' });
  const run = await claude.run('claude', '--permission-mode', 'default', '-p', 'Run alone');
  expect(run).toMatchObject({ exitCode: 0, stdout: ANSWER });
  expect(claude.has('headless')).toBe(false);

  claude.model.script('Count the stock', lagging({ ask: 'touch counted' }));
  await claude.prompt(call('Agent', { prompt: 'Count the stock', description: 'Count', run_in_background: true }));
  await claude.terminal.seeApproval();
  await claude.request({
    text: 'touch counted',
    answerable: false,
    obstacle: plugin ? 'must-not-wait' : 'needs-plugin',
  });
  await claude.terminal.approve();
  await eventually(() => expect(claude.has('counted')).toBe(true));
});

test('a subagent in the foreground is answered like its session', async () => {
  const claude = await openAsking('claude', { claudeSettings: { env: { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' } } });
  claude.model.script('Count the stock', { ask: 'touch denied' }, { ask: 'touch counted' });
  await claude.prompt({ delegate: 'Count the stock' });
  expect(await claude.answer(await claude.request(), '--deny')).toMatch(/^Denied/);
  expect(await claude.answer(await claude.request(), '--allow')).toMatch(/^Allowed/);
  await claude.settled();
  expect(['denied', 'counted'].filter(claude.has)).toEqual(['counted']);
});

test('with no plugin, the request is read from the pane and cannot be answered', async () => {
  const claude = await openAsking('claude', { plugin: false });
  const path = join(claude.project, 'notes.txt');
  writeFileSync(path, 'a\nb\n');
  const shows = async (expected: object, ...replies) => {
    await claude.prompt(...replies);
    await eventually(async () => expect(await claude.terminal.screen()).toMatch(/❯ 1\./));
    const request = await claude.request({ ...expected, answerable: false, obstacle: 'needs-plugin' });
    expect(await claude.answer(request, '--deny')).toMatch(/^1 .*needs the plugin/);
    // A prompt that has only just opened can ignore a key.
    const pressEscape = async () => {
      if (/❯ 1\./.test(await claude.terminal.screen())) await claude.terminal.press('Escape');
      return claude.terminal.screen();
    };
    await expect.poll(pressEscape, { timeout: 30_000, interval: 1000 }).not.toMatch(/❯ 1\./);
    await claude.settled('interrupted');
  };
  await shows(
    { kind: 'command', text: 'touch a\n  touch b', reason: 'Do the next step' },
    lagging({ ask: 'touch a\n  touch b' }),
  );
  await shows(
    { kind: 'question', text: 'Which store?', options: ['Postgres', 'Redis'] },
    asking(question('Which store?', 'Postgres', 'Redis')),
  );
  await shows(
    { kind: 'edit', text: expect.stringContaining('\n-b\n+c\n') },
    call('Read', { file_path: path }),
    lagging(call('Edit', { file_path: path, old_string: 'b', new_string: 'c' })),
  );
  await claude.tmux('resize-window', '-t', claude.terminal.pane, '-x', '66', '-y', '30');
  await shows(
    { kind: 'plan', text: expect.stringContaining('Round once') },
    call('EnterPlanMode', {}),
    planning(claude),
  );
});

test('once the program is deleted, the plugin says nothing and goes when the session is closed', async () => {
  const claude = await openAsking('claude');
  await claude.daemon.kill();
  const launcher = join(claude.home, '.claude', 'skills', 'agent-island', 'launch.sh');
  writeFileSync(launcher, readFileSync(launcher, 'utf8').replaceAll(BIN, '/deleted'));
  await claude.terminal.submit('/clear');
  await claude.prompt({ ask: 'touch alone' });
  await claude.terminal.approve();
  await claude.settled();
  expect([await claude.terminal.screen(), existsSync(launcher)]).toEqual([expect.not.stringMatching(/hook/i), true]);
  await claude.terminal.exit();
  expect(await claude.terminal.screen()).not.toMatch(/hook/i);
  await eventually(() => expect(existsSync(dirname(launcher))).toBe(false));
});
