import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, openRig } from './rig/rig.ts';

const PER_RESPONSE = { input: 500, output: 20 };

async function converse(rig, terminal, prompt) {
  rig.model.script(prompt, { say: `Heard: ${prompt.toUpperCase()}` });
  await terminal.submit(prompt);
  await terminal.see(`Heard: ${prompt.toUpperCase()}`);
}

const transcriptsIn = (folder) => readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.jsonl'));

/** Each request that the model answered is counted once, with the cache that the last call left. */
const expectCountedOnce = (rig, provider, responsesBySession) =>
  eventually(async () => {
    const { tokens, sessions } = JSON.parse((await rig.island('report', '--days', '2', '--json')).stdout);
    const { length } = rig.model.requests;
    expect(tokens[provider]).toMatchObject({
      input: length * PER_RESPONSE.input,
      output: length * PER_RESPONSE.output,
    });
    expect(sessions.map(({ tokens }) => tokens.output / PER_RESPONSE.output)).toEqual(responsesBySession);
  }, 15_000);

test('Claude Code: a rewind, a resume and a fork are counted once', async () => {
  const rig = await openRig();
  const terminal = await rig.open('claude');
  await converse(rig, terminal, 'Count apples');
  await converse(rig, terminal, 'Count pears');
  await expectCountedOnce(rig, 'claude', [2]);

  await terminal.submit('/rewind');
  await terminal.see(/Restore the code/i);
  await terminal.press('Up', 'Enter');
  await terminal.see(/Restore conversation/);
  await eventually(async () => {
    await terminal.press('Enter');
    await eventually(async () => expect(await terminal.screen()).not.toMatch(/Restore conversation/), 2000);
  });
  await terminal.press('C-u');
  await converse(rig, terminal, 'Count plums');
  expect(rig.model.requests.at(-1).said.join()).not.toContain('Count pears');
  await terminal.exit();

  await rig.run('claude', '-p', '--continue', 'Count figs');
  await rig.run('claude', '-p', '--continue', '--fork-session', 'Count dates');
  expect(rig.model.requests.at(-1).said.join()).toContain('Count apples');
  expect(transcriptsIn(join(rig.home, '.claude', 'projects'))).toHaveLength(2);
  await expectCountedOnce(rig, 'claude', [4, 1]);
});

test('Codex: a rewind and a fork are counted once', async () => {
  const rig = await openRig();
  const terminal = await rig.open('codex');
  await converse(rig, terminal, 'Count apples');
  await converse(rig, terminal, 'Count pears');
  await expectCountedOnce(rig, 'codex', [2]);

  await terminal.press('Escape');
  await terminal.see(/esc again/i);
  await terminal.press('Escape');
  await terminal.see('↵ rewind');
  await terminal.press('Enter');
  await terminal.see('Conversation reverted');
  await terminal.press('C-u');
  await converse(rig, terminal, 'Count plums');
  expect(rig.model.requests.at(-1).said.join()).not.toContain('Count pears');

  await terminal.submit('/fork');
  await terminal.see('Use current Git worktree');
  await terminal.press('Enter');
  await terminal.see(/fork created|forked from/i);
  await converse(rig, terminal, 'Count dates');
  expect(rig.model.requests.at(-1).said.join()).toContain('Count apples');
  expect(transcriptsIn(join(rig.home, '.codex', 'sessions'))).toHaveLength(3);
  await expectCountedOnce(rig, 'codex', [3, 1]);
});
