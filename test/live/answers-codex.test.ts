import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN } from '../support/home.ts';
import { call, openAsking, question } from './answering.ts';
import { ANSWER, eventually } from './rig/rig.ts';

const escalated = (cmd: string) => ({ cmd, sandbox_permissions: 'require_escalated', justification: 'May I?' });

test('Codex takes each answer to a command or an edit, and only the one that was meant', async () => {
  const codex = await openAsking('codex');
  await codex.prompt(
    { ask: `echo "it's" > allowed` },
    { ask: 'touch denied' },
    { ask: 'touch in-terminal' },
    { ask: 'touch next' },
  );
  const first = await codex.request();
  expect(first).toMatchObject({
    kind: 'command',
    text: `echo "it's" > allowed`,
    cwd: codex.project,
    reason: 'May I do the next step?',
  });
  expect(JSON.parse((await codex.island('status', '--json')).stdout).sessions[0].request).toEqual(first);
  expect((await codex.island('answer', codex.row().id.slice(0, 8), '--allow')).stderr).toContain('full id');
  expect(await codex.answer(first, '--allow')).toMatch(/^Allowed:.*echo "it's" > allowed/s);

  const second = await codex.request({ text: 'touch denied', answerable: true });
  expect(await codex.answer(first, '--allow')).toMatch(/^1 .*Nothing was sent/);
  expect(await codex.answer(second, '--deny', '--message', 'No')).toMatch(/^Denied, without your reason/);

  const third = await codex.request({ text: 'touch in-terminal', answerable: true });
  await codex.terminal.see('touch in-terminal');
  await codex.terminal.press('y');
  await codex.request({ text: 'touch next', answerable: true });
  expect(await codex.answer(third, '--allow')).toMatch(/^1 .*Nothing was sent/);
  expect((await codex.island('answer', codex.row().id, '--deny')).stdout).toMatch(/^Denied:.*touch next/s);
  await codex.settled();
  expect(['allowed', 'denied', 'in-terminal', 'next'].filter(codex.has)).toEqual(['allowed', 'in-terminal']);

  // Codex asks before it changes its own configuration.
  mkdirSync(join(codex.project, '.codex'));
  const path = join(codex.project, '.codex', 'notes.txt');
  writeFileSync(path, 'a\nb\n');
  await codex.prompt(call('apply_patch', `*** Begin Patch\n*** Update File: ${path}\n@@\n a\n-b\n+c\n*** End Patch`));
  const edit = await codex.request();
  expect(edit).toMatchObject({ kind: 'edit', text: `--- ${path}\n+++ ${path}\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n` });
  expect(await codex.answer(edit, '--allow')).toMatch(/^Allowed/);
  await codex.settled();
  expect(readFileSync(path, 'utf8')).toBe('a\nc\n');

  const log = readFileSync(join(codex.data, 'logs', 'agent-island.log'), 'utf8');
  expect(log).toContain(`command ${first.id}: allow, taken`);
  expect(log).not.toMatch(/touch|notes\.txt/);
});

test('Codex takes two requests at once, a subagent’s, and an answer that races the terminal’s', async () => {
  const codex = await openAsking('codex');
  const both = ['one', 'two'].map((name) => `tools.exec_command(${JSON.stringify(escalated(`touch ${name}`))})`);
  await codex.prompt(call('exec', `text(await Promise.allSettled([${both}]));`));
  const first = await codex.request({ answerable: true, others: [expect.any(String)] });
  expect((await codex.island('answer', codex.row().id, '--allow')).stderr).toContain('2 requests are waiting');
  expect(await codex.answer(first, '--deny')).toMatch(/^Denied/);
  const second = await codex.request({ id: first.others[0], answerable: true });
  expect(await codex.answer(second, '--allow')).toMatch(/^Allowed/);
  await codex.settled();
  expect(['one', 'two'].filter(codex.has)).toEqual([second.text.slice('touch '.length)]);

  await codex.prompt({ ask: 'touch raced' });
  const raced = await codex.request();
  await codex.terminal.seeApproval();
  const denial = codex.answer(raced, '--deny');
  await codex.terminal.press('y');
  const said = await denial;
  await codex.settled();
  expect(said).toMatch(codex.has('raced') ? /^1 / : /^Denied/);

  codex.model.script('Count the stock', { ask: 'touch counted' });
  await codex.prompt({ delegate: 'Count the stock' });
  expect(await codex.answer(await codex.request({ text: 'touch counted', answerable: true }), '--allow')).toMatch(
    /^Allowed.*goes on asking/s,
  );
  await eventually(() => expect(codex.has('counted')).toBe(true));
});

test('Codex takes an option or a typed answer, also through its proxy', async () => {
  // Only this older model is offered the tool for a question that blocks.
  const codex = await openAsking('codex', {
    codexConfig: ['model = "gpt-5.5"', 'notice.model_migrations."gpt-5.5" = "gpt-6-sol"'],
  });
  await codex.terminal.submit('/plan');
  await codex.terminal.see(/Plan mode/i);
  const ask = call('request_user_input', {
    questions: [{ id: 'store', ...question('Which store?', 'Postgres', 'Redis') }],
  });
  await codex.prompt(ask, ask);
  const first = await codex.request();
  expect(first).toMatchObject({ kind: 'question', text: 'Which store?', options: ['Postgres', 'Redis'] });
  expect(await codex.answer(first, '--allow')).toMatch(/^1 .*This is a question/);
  expect(await codex.answer(first, '--choose', 'redis')).toMatch(/^Answered/);
  await codex.told('"answers":["Redis"]');

  const { id } = await codex.request();
  // The proxy leaves a trace of having been used, by way of a newer release.
  const releases = join(codex.home, '.codex/packages/app-server-daemon/releases');
  mkdirSync(join(releases, '999/bin'), { recursive: true });
  const script = `#!/bin/sh\necho "$@" > proxied\nexec ${releases}/0*/bin/codex "$@"\n`;
  writeFileSync(join(releases, '999/bin/codex'), script, { mode: 0o755 });
  const command = [process.execPath, BIN, 'answer', codex.row().id, '--request', id, '--choose', 'A flat file'];
  expect((await codex.run('env', 'AGENT_ISLAND_CODEX_PROXY=on', ...command)).stdout).toMatch(/^Answered/);
  await codex.told('A flat file');
  expect(readFileSync(join(codex.project, 'proxied'), 'utf8')).toBe('app-server proxy\n');
  await eventually(async () =>
    expect((await codex.run('ps', '-eww', '-o', 'args=')).stdout).not.toMatch(new RegExp(`${releases}.* proxy`)),
  );
});

test('Codex names its folder before any prompt, and a plan that it offers takes no reply behind its menu', async () => {
  const codex = await openAsking('codex');
  await eventually(() => expect(codex.row()).toMatchObject({ reason: 'new', cwd: codex.project, branch: 'main' }));
  expect(JSON.parse((await codex.island('status', '--json')).stdout).sessions[0].since).toBe(codex.row().since);
  await codex.terminal.submit('/plan');
  await codex.terminal.see(/Plan mode/i);
  await codex.prompt({ say: '<proposed_plan>\n# Cart\n\n1. Round once\n</proposed_plan>' });
  await codex.terminal.see('Implement this plan?');
  await codex.settled();
  expect((await codex.island('status')).stdout).toContain('Proposes a plan');
  expect((await codex.island('send', codex.row().id, '--message', 'Yes')).stderr).toMatch(/Not sent.*A menu/s);
  await codex.terminal.press('Enter');
  await eventually(() => expect(codex.row()).toMatchObject({ lastMessage: ANSWER, dialogOpen: false }));
});
