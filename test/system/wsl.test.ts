import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { MadeUpClaude } from '../../src/engine/providers/claude/made-up.ts';
import { BIN, scratchHome, spawnForTest } from '../support/home.ts';
import { installCommand, need, writeScript } from './support/servers.mjs';
import { soon } from './support/soon.ts';

const NO_SUCH_PID = 4_194_000;

/** Stand-ins for `wsl.exe` and its share. Each distribution is a folder, with one user. */
function windows() {
  const home = scratchHome();
  const share = join(home.path, 'share');
  const bin = join(home.path, 'bin');
  const userIn = (name) => join(share, name, 'home', 'dev');
  writeScript(join(bin, 'reg.exe'), 'exit 0');
  writeScript(
    join(bin, 'wsl.exe'),
    `echo "$1 $2" >> ${home.write('calls', '')}
    [ "$*" = '--list --quiet --running' ] && exec cat ${home.path}/running
    user=${share}/$2/home/dev; shift 3
    exec env -i HOME=$user SHELL=/bin/bash PATH=/usr/bin:/bin "$@"`,
  );
  Object.assign(home.env, { PATH: `${bin}:${home.env.PATH}`, AGENT_ISLAND_WSL_SHARE: share });
  home.settings({ thresholds: { pollSeconds: 1 } });
  return {
    home,
    userIn,
    calls: () => readFileSync(join(home.path, 'calls'), 'utf8').split('\n').filter(Boolean),
    setRunning: (...names) =>
      home.write('running', Buffer.from(names.map((name) => `${name}\r\n`).join(''), 'utf16le')),
    claudeIn(name, pid = NO_SUCH_PID) {
      const made = new MadeUpClaude(join(userIn(name), '.claude'), { pid });
      onTestFinished(() => void made.close());
      return made;
    },
  };
}

test('reads a running distribution from its files, tests no pid, and says what it cannot know', async () => {
  const { home, setRunning, claudeIn } = windows();
  const agent = claudeIn('Ubuntu').prompt();
  setRunning('Ubuntu');
  const watch = await home.watch();
  await watch.until(agent, 'working/thinking');
  expect(watch.row(agent)).toMatchObject({ host: 'WSL Ubuntu', open: null, pid: null });
  expect(watch.row(agent).detail).toContain('can go unseen');
  agent.askToRun('npm publish');
  await watch.until(agent, 'your-turn/approval');

  setRunning();
  await soon(() => watch.snapshots.at(-1).links).toMatchObject([{ state: 'disconnected', message: 'It has stopped.' }]);
  await home.run(['config', 'set', 'wsl', 'off']);
  await soon(() => watch.snapshots.at(-1).links).toEqual([]);
});

test('treats a distribution that has the command as a host', async () => {
  const { home, userIn, setRunning, claudeIn } = windows();
  installCommand(join(userIn('Debian'), 'nvm'));
  home.write(join(userIn('Debian'), '.profile'), 'PATH=$HOME/nvm:$PATH');
  const agent = claudeIn('Debian', process.pid).prompt();
  setRunning('Debian');
  const watch = await home.watch();
  await watch.until(agent, 'working/thinking');
  expect(watch.row(agent)).toMatchObject({ host: 'WSL Debian', open: true, detail: null });
  await watch.child.stop('SIGTERM');
});

test("never touches a distribution that is stopped or is Docker's", async () => {
  const { home, userIn, setRunning, claudeIn, calls } = windows();
  for (const name of ['Stopped', 'docker-desktop', 'Brief']) claudeIn(name).prompt();
  mkdirSync(join(userIn('Steady'), '.codex'), { recursive: true });
  setRunning('Brief', 'docker-desktop', 'Steady');
  const log = home.write('trace', '');
  const trace = () => readFileSync(log, 'utf8');
  const args = ['-D', '-f', '-s', '300', '-e', 'trace=%file', '-o', log, process.execPath, BIN, 'watch', '--json'];
  spawnForTest(need('strace'), args, { env: home.env, stdio: 'ignore' });
  const rounds = async (count) => {
    const listings = () => calls().filter((call) => call.startsWith('--list')).length;
    await soon(listings).toBeGreaterThanOrEqual(listings() + count);
  };
  await soon(trace).toContain('share/Brief/home/dev/.claude/projects');

  setRunning('docker-desktop', 'Steady');
  await rounds(2);
  const start = trace().length;
  await rounds(3);
  expect(trace().slice(start)).toContain('share/Steady');
  expect(trace().slice(start)).not.toContain('Brief');
  expect(trace()).not.toMatch(/Stopped|docker-desktop/);
});
