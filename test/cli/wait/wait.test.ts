import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../src/core/time.ts';
import { BIN, outputOf, scratchHome, spawnForTest } from '../../support/home.ts';

/** A repository with a subfolder, and a worktree inside it. */
function shopIn(home) {
  const [shop, api, nested] = ['shop', 'shop/api', 'shop/.worktrees/fix'].map((path) => join(home.path, path));
  mkdirSync(api, { recursive: true });
  home.write(join(shop, '.git/HEAD'), 'ref: refs/heads/main\n');
  home.write(join(nested, '.git'), `gitdir: ${join(shop, '.git/worktrees/fix')}\n`);
  return { shop, api, nested };
}

/** Resolves once `wait --next` says that it is waiting. */
async function waitForNext(home, name) {
  const child = spawnForTest(process.execPath, [BIN, 'wait', '--next', name], { env: home.env });
  const output = outputOf(child);
  await expect.poll(output, { timeout: 20_000 }).toContain('Waiting for one');
  return { output, code: child.exited.then(([code]) => code) };
}

test.for([
  ['done', 0, (session) => session.finish()],
  ['limited', 2, (session) => session.hitLimit(Date.now() + HOUR)],
  ['approval', 3, (session) => session.askToRun('npm publish')],
  ['question', 3, (session) => session.ask('Which one?')],
])('ends at %s with %i', async ([reason, code, stop]) => {
  const home = scratchHome();
  const session = home.claude({ pid: process.pid, title: 'Round the total' }).prompt();
  // A session that stops before the command has started gives the same answer.
  const waiting = home.run(['wait', 'ROUND', '--json']);
  stop(session);
  const result = await waiting;
  expect([result.code, JSON.parse(result.stdout).reason]).toEqual([code, reason]);
});

test("ignores a nested worktree's sessions, and looks upward from a subfolder", async () => {
  const home = scratchHome();
  const { shop, api, nested } = shopIn(home);
  const open = { pid: process.pid, ago: MINUTE };
  home
    .claude({ ...open, cwd: shop, title: 'Main' })
    .prompt()
    .finish();
  home
    .claude({ ...open, cwd: nested, title: 'Nested' })
    .prompt()
    .askToRun('ls');
  home.codex({ cwd: `${shop}-api` }).prompt();
  const waitIn = (cwd) => home.run(['wait', '--timeout', '10'], { cwd });
  for (const cwd of [shop, api]) expect(await waitIn(cwd)).toMatchObject({ code: 0, stdout: 'Main · Your turn\n' });
  expect(await waitIn(nested)).toMatchObject({ code: 3, stdout: expect.stringContaining('Nested') });
});

test('a turn under way above counts before an old one in the subfolder', async () => {
  const home = scratchHome();
  const { shop, api } = shopIn(home);
  home.codex({ cwd: api, ago: HOUR }).prompt().finish();
  home.claude({ cwd: shop, pid: process.pid }).prompt();
  expect((await home.run(['wait', '--timeout', '0,2s'], { cwd: api })).code).toBe(124);
});

test('--next ignores an earlier run, and waits for a turn that has not begun', async () => {
  const home = scratchHome();
  const { shop } = shopIn(home);
  home.claude({ cwd: shop, headless: true, ago: MINUTE }).prompt().finish();
  expect((await home.run(['wait', '--next', '--timeout', '0.2'], { cwd: shop })).code).toBe(124);
  const { output, code } = await waitForNext(home, 'later');
  home.claude({ pid: process.pid, title: 'Later' }).prompt().finish();
  expect([await code, output()]).toEqual([0, expect.stringContaining('Later · Your turn')]);
});

test('a working session that vanishes gives 2', async () => {
  const home = scratchHome();
  // On macOS a folder that is missing is only polled for.
  mkdirSync(join(home.claudeRoot, 'projects'), { recursive: true });
  const { code } = await waitForNext(home, 'doomed');
  const session = home.claude({ title: 'Doomed' }).prompt();
  // By the time that a process started after the write has read it, so has the one that was waiting.
  await (await home.watch()).until(session, 'working/thinking');
  rmSync(session.close().path);
  expect(await code).toBe(2);
});

test.for([
  [['nobody'], 'No session matches'],
  [['cart'], 'matches 2 sessions'],
  [[], 'No session is in this folder'],
  [['--timeout', 'soon'], 'Give seconds'],
])('refuses %j', async ([args, cause]) => {
  const home = scratchHome();
  for (const _ of [1, 2]) home.codex().prompt();
  expect(await home.run(['wait', ...args], { cwd: home.path })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(cause),
  });
});

test('a script’s run is said to have finished, and keeps its repository once it is closed', async () => {
  const home = scratchHome();
  const { nested } = shopIn(home);
  home
    .claude({ cwd: nested, title: 'Nightly', ago: 2 * HOUR, headless: true, pid: process.pid })
    .prompt()
    .finish()
    .exit();
  expect((await home.run(['wait', 'Nightly'])).stdout).toBe('Nightly · Finished\n');
  expect((await home.status()).sessions).toMatchObject([{ open: false, repository: 'shop' }]);
});
