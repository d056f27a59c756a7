import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { MINUTE } from '../../src/core/time.ts';
import { openAsking } from '../live/answering.ts';
import { ANSWER } from '../live/rig/rig.ts';
import { BIN, scratchHome } from '../support/home.ts';
import { need } from './support/servers.mjs';
import { soon } from './support/soon.ts';

/** `watch` in a tmux pane of that width, under a shell that says how it ended. */
async function watchIn(tmux, columns) {
  const command = ['sh', '-c', '"$0" "$1" watch; echo "ended with $?"; cat', process.execPath, BIN];
  const pane = await tmux('new-session', '-d', '-P', '-F', '#{pane_id}', '-x', String(columns), '-y', '24', ...command);
  return {
    screen: () => tmux('capture-pane', '-p', '-t', pane),
    press: (...keys) => tmux('send-keys', '-t', pane, ...keys),
    resize: (width) => tmux('resize-window', '-t', pane, '-x', String(width)),
  };
}

function desk() {
  const home = scratchHome({ LANG: 'C.UTF-8' });
  const server = ['-u', '-f', '/dev/null', '-S', join(home.path, 'tmux')];
  const tmux = async (...args) =>
    (await execa(need('tmux'), [...server, ...args], { env: home.env, extendEnv: false })).stdout;
  onTestFinished(() => void tmux('kill-server').catch(() => {}));
  const open = (title, ago) => home.claude({ pid: process.pid, title, ago }).prompt();
  return { home, tmux, open };
}

test('every row stays whole at any width, and none stays behind', async () => {
  const { tmux, open } = desk();
  const titles = ['修复结账页面的竞态条件并补充测试用例'.repeat(4), '🎉 a·b … '.repeat(20), 'x'.repeat(190)];
  const sessions = titles.map((title, index) => open(title, (5 - index) * MINUTE).askToRun(title));
  const { screen, resize } = await watchIn(tmux, 30);
  const count = (text) => async () => (await screen()).split(text).length - 1;
  await soon(count('Needs approval')).toBe(3);
  for (const width of [36, 180, 80, 31]) {
    await resize(width);
    await soon(async () => Math.max(...(await screen()).split('\n').map((line) => line.length))).toBeGreaterThan(
      width - 2,
    );
    await soon(count('Needs approval')).toBe(3);
  }
  for (const session of sessions) session.ago(0).commandEnds();
  await soon(count('Thinking')).toBe(3);
  expect(await screen()).not.toMatch(/Needs|approval/);
});

test('keys act on the selected session while others move, a dismissal can be undone, and q ends it', async () => {
  const { home, tmux, open } = desk();
  open('Newer', MINUTE).finish();
  open('Older', 2 * MINUTE).finish();
  const busy = open('Busy', MINUTE);
  const unseen = async () => (await home.status()).sessions.filter((row) => row.needsYou).map((row) => row.title);
  const { screen, press } = await watchIn(tmux, 80);
  await soon(screen).toContain('Older');
  await press('Down', 'Down');
  await soon(screen).toMatch(/›.*Older/);
  busy.ago(0).askToRun('ls');
  await soon(screen).toContain('Needs approval');
  await press('d');
  await soon(screen).toContain('Dismissed “Older”');
  await press('d');
  await soon(screen).toContain('Nothing to dismiss');
  expect(await unseen()).toEqual(['Busy', 'Newer']);
  await press('u');
  await soon(unseen).toEqual(['Busy', 'Newer', 'Older']);
  await press('Enter');
  await soon(screen).toContain('Could not reach it');
  await press('Escape', ';', 'run-shell', 'sleep 0.4', ';', 'send-keys', 'D');
  await soon(unseen).toEqual(['Busy']);
  await press('q');
  await soon(screen).toMatch(/^ended with 0/);
});

test.for(['claude', 'codex'])('allows a command of the real %s by key', async (provider) => {
  const rig = await openAsking(provider);
  const { terminal } = rig;
  rig.model.script('Mark it', { ask: 'touch marked' });
  await terminal.submit('Mark it');
  await terminal.seeApproval();
  const { screen, press } = await watchIn(rig.tmux, 36);
  await soon(screen).toContain('touch marked');
  await press('a');
  await soon(screen).toContain('y allow once');
  // The key is ignored for a moment, and does nothing in the list.
  await soon(() => press('y').then(screen)).toContain('Allowed');
  await terminal.see(ANSWER);
});
