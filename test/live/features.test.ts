import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { adapterOf } from '../support/traces.ts';
import { ANSWER, eventually, held, openRig } from './rig/rig.ts';

const call = (name, input) => ({ calls: [{ name, input }] });

/** The types in everything that the CLI has written which its adapter was not written against. */
function unknownTypes(provider, folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.jsonl'));
  const lines = files.flatMap((name) => readFileSync(join(folder, name), 'utf8').split('\n').slice(0, -1));
  expect(lines).not.toEqual([]);
  return [...new Set(lines.flatMap((line) => adapterOf(provider).unknownType(JSON.parse(line)) ?? []))];
}

async function openWatched(provider, options) {
  const rig = await openRig(options);
  const snapshots = await rig.watch();
  const rows = () => snapshots.at(-1).sessions;
  return {
    rig,
    rows,
    terminal: await rig.open(provider),
    see: (...expected) => eventually(() => expect(rows()).toMatchObject(expected)),
    everShown: () => snapshots.flatMap(({ sessions }) => sessions.map(({ reason }) => reason)),
  };
}

test("a row follows Claude Code's background work, panels, shell commands and moves", async () => {
  const claudeSettings = { permissions: { allow: ['Bash(sleep:*)', 'ScheduleWakeup'] } };
  const { rig, terminal, rows, see, everShown } = await openWatched('claude', { claudeSettings });
  rig.model.script(
    'Watch the build',
    call('Bash', { command: 'sleep 600', run_in_background: true }),
    call('ScheduleWakeup', { delaySeconds: 900, reason: 'The build', prompt: 'Look again' }),
  );
  await terminal.submit('Watch the build');
  await see({ reason: 'done', lastMessage: ANSWER, background: { shells: 1, wakesAt: expect.any(String) } });

  rig.model.script('Take your time', held());
  await terminal.submit('Take your time');
  await eventually(() => expect(rig.model.requests.at(-1).said.join()).toContain('Take your time'));
  await terminal.press('Escape');
  await see({ reason: 'interrupted' });
  await terminal.press('C-u');
  await terminal.submit('/cost');
  await see({ reason: 'interrupted', dialogOpen: true });
  await terminal.press('Escape');
  await see({ dialogOpen: false });

  rig.model.limitFor(3600);
  await terminal.submit('One more thing');
  await see({ reason: 'limited', autoContinue: 'armed' });
  await terminal.press('Escape');
  await see({ autoContinue: 'cancelled' });
  const [{ id, key }] = rows();
  await terminal.press('!');
  await terminal.submit('sleep 3');
  await see({ state: 'working' });
  await see({ reason: 'limited', key, autoContinue: 'cancelled' });

  await terminal.submit('/branch');
  await see({ reason: 'limited', open: true }, { id, reason: 'closed' });
  expect(rows()[1].movedTo).toBe(rows()[0].id);
  expect(everShown()).not.toContain('crashed');
  expect(unknownTypes('claude', join(rig.home, '.claude', 'projects'))).toEqual([]);
});

test('a headless run that ends by a schema, a turn limit, a budget or a hook has not crashed', async () => {
  const rig = await openRig();
  const hooks = { PostToolUse: [{ hooks: [{ type: 'command', command: `echo '{"continue":false}'` }] }] };
  const runs = [
    ['By a schema', call('StructuredOutput', { total: 1 }), '--json-schema', '{"type":"object"}'],
    ['By a limit', call('Bash', { command: 'ls' }), '--max-turns', '1'],
    ['By a budget', call('Bash', { command: 'ls' }), '--max-budget-usd', '0.0001'],
    ['By a hook', call('Bash', { command: 'ls' }), '--settings', JSON.stringify({ hooks })],
  ];
  for (const [prompt, reply, ...flags] of runs) {
    rig.model.script(prompt, reply, held());
    await rig.run('claude', '-p', prompt, ...flags);
  }
  const { sessions } = JSON.parse((await rig.island('status', '--json')).stdout);
  expect(sessions.map(({ reason }) => reason)).toEqual(runs.map(() => 'closed'));
  expect(unknownTypes('claude', join(rig.home, '.claude', 'projects'))).toEqual([]);
});

test("a row follows Codex's side questions, background commands, shell commands and moves", async () => {
  const { rig, terminal, rows, see } = await openWatched('codex');
  rig.model.script(
    'Pick a store',
    call('request_user_input_async', { questions: [{ title: 'Which store?', options: ['Postgres', 'Redis'] }] }),
    call('exec_command', { cmd: 'sleep 600', yield_time_ms: 300 }),
  );
  await terminal.submit('Pick a store');
  await see({ reason: 'done', lastMessage: ANSWER, sideQuestion: 'Which store?', background: { shells: 1 } });
  expect(rows()[0].contextPercent).toBe(0);
  await terminal.submit('/stop');
  await see({ reason: 'done', background: null });

  rig.model.limitFor(3600);
  await terminal.submit('One more thing');
  await see({ reason: 'limited', sideQuestion: null });
  const [{ id, key }] = rows();
  await terminal.press('!');
  await terminal.submit('echo $((6 * 7))th');
  await terminal.see('42th');
  expect(JSON.parse((await rig.island('status', '--json')).stdout).sessions).toMatchObject([
    { reason: 'limited', key },
  ]);

  const cwd = join(rig.project, 'api');
  mkdirSync(cwd);
  await terminal.submit('/cd api');
  await see({ reason: 'limited', cwd }, { id, reason: 'closed' });
  expect(rows()[1].movedTo).toBe(rows()[0].id);
  expect(unknownTypes('codex', join(rig.home, '.codex', 'sessions'))).toEqual([]);
});
