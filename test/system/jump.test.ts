import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isInFront } from '../../src/engine/jump/in-front.ts';
import { findPane } from '../../src/engine/jump/terminals-of.ts';
import { thisMachine } from '../../src/system/terminals/machine.ts';
import { ANSWER, openRig } from '../live/rig/rig.ts';
import { scratchHome, spawnForTest } from '../support/home.ts';
import { need } from './support/servers.mjs';
import { soon } from './support/soon.ts';

/** Stands in for a CLI: writes down its pid, and then each line that it is sent. */
const AGENT = `printf '\\033[2mhint\\033[0m\\n'; echo $$ > "$0.pid"; exec cat > "$0.typed"`;

function desk() {
  const { DISPLAY, XAUTHORITY } = process.env;
  if (!DISPLAY) throw new Error('This test needs an X11 desktop with a window manager');
  const home = scratchHome({ DISPLAY, XAUTHORITY, LANG: 'C.UTF-8' });
  const run = async (program, ...args) =>
    (await execa(need(program), args, { env: home.env, extendEnv: false })).stdout;
  const socket = join(home.path, 'tmux, socket');
  const tmux = (...args) => run('tmux', '-f', '/dev/null', '-S', socket, ...args);
  onTestFinished(async () => void (existsSync(socket) && (await tmux('kill-server'))));
  const start = (program, ...args) => spawnForTest(need(program), args, { env: home.env, stdio: 'ignore' });
  const activeTitle = () => run('xdotool', 'getactivewindow', 'getwindowname').catch(() => '');
  const textOf = (file) => (existsSync(file) ? readFileSync(file, 'utf8') : '');
  return {
    home,
    tmux,
    run,
    start,
    activeTitle,
    attach: ['tmux', '-S', socket, 'attach'],
    async xterm(title, ...command) {
      start('xterm', '-T', title, '-e', ...command);
      await soon(activeTitle).toBe(title);
    },
    /** A finished session whose process is started by `launch`. */
    async agent(title, launch) {
      const stem = join(home.path, title);
      await launch('sh', '-c', AGENT, stem);
      await soon(() => textOf(`${stem}.pid`)).toMatch(/\d\n/);
      const { id } = home
        .claude({ title, pid: Number(textOf(`${stem}.pid`)), ago: 60_000 })
        .prompt()
        .finish();
      const row = async () => (await home.status()).sessions.find((each) => each.id === id);
      return { session: await row(), row, typed: () => textOf(`${stem}.typed`) };
    },
  };
}

/** With no time limit, which a busy machine would miss. */
const inFront = (session) => isInFront(session, thisMachine());

describe('tmux', () => {
  test('switches the client to the pane, raises its window and marks the session seen', async () => {
    const { home, tmux, xterm, agent, attach, activeTitle } = desk();
    const { session, row } = await agent('wanted', (...command) => tmux('new-session', '-d', '-s', 'work', ...command));
    await tmux('split-window', '-t', 'work', 'cat');
    await tmux('new-window', '-t', 'work', 'cat');
    await tmux('new-session', '-d', '-s', 'play', 'cat');
    await xterm('attached', ...attach, '-t', 'play');
    await soon(() => tmux('list-clients', '-F', '#{session_name}')).toBe('play');
    expect(await inFront(session)).toBe(false);
    await xterm('cover', 'cat');

    expect(await home.run(['jump'])).toEqual({ code: 0, stdout: 'Jumped to “wanted”.\n', stderr: '' });
    expect(await tmux('list-clients', '-F', '#{session_name} #{pane_pid}')).toBe(`work ${session.pid}`);
    await soon(activeTitle).toBe('attached');
    await soon(() => inFront(session)).toBe(true);
    expect([session.needsYou, (await row()).needsYou]).toEqual([true, false]);

    await xterm('another cover', 'cat');
    expect(await inFront(session)).toBe(false);
  });

  test('says how to attach when nobody is, and leaves the session unseen', async () => {
    const { home, tmux, agent } = desk();
    const { row } = await agent('alone', (...command) => tmux('new-session', '-d', ...command));
    const { code, stderr } = await home.run(['jump', 'alone']);
    expect(code).toBe(1);
    expect(stderr).toMatch(/no terminal is attached to it\. Run: tmux -S '.*tmux, socket' attach -t '%0'/);
    expect((await row()).needsYou).toBe(true);
  });

  test('reads styles, types any text as it is, and presses keys only when told', async () => {
    const { tmux, agent } = desk();
    const { session, typed } = await agent('typed', (...command) => tmux('new-session', '-d', ...command));
    const pane = await findPane(session);
    expect(await pane.read()).toContain('\x1b[2mhint');
    const lines = ['-l Enter; #{pane_id} $HOME 続けて;', 'ends in \\;', ';'];
    for (const line of lines) {
      await pane.type(line);
      await pane.press('Enter');
    }
    await pane.press('Escape');
    await pane.press('Enter');
    await soon(typed).toBe(`${lines.join('\n')}\n\x1b\n`);
    await expect(pane.type('two\nlines')).rejects.toThrow('cannot-type-control');
  });

  test.for([['clock-mode'], ['set-option', '-w', 'synchronize-panes', 'on']])(
    'types nothing after %s',
    async (mode) => {
      const { tmux, agent } = desk();
      const { session } = await agent('busy', (...command) => tmux('new-session', '-d', ...command));
      await tmux(...mode);
      const pane = await findPane(session);
      expect(await pane.read()).toBe('');
      await expect(pane.press('Enter')).rejects.toThrow('tmux-takes-no-keys');
    },
  );

  test('a pane that is scrolled up takes keys only once it is back at its end', async () => {
    const { tmux, agent } = desk();
    const { session } = await agent('busy', (...command) => tmux('new-session', '-d', ...command));
    const pane = await findPane(session);
    await pane.type('before');
    await tmux('copy-mode');
    await soon(() => pane.read()).toContain('before');
    await expect(pane.type('lost')).rejects.toThrow('tmux-takes-no-keys');
    await pane.scrollToEnd();
    await pane.type(' and after');
    await soon(() => pane.read()).toContain('before and after');
  });

  test("offers no pane when the session has a tty other than the pane's", async () => {
    const { tmux, agent } = desk();
    const { session } = await agent('nested', (_sh, _c, script, stem) =>
      tmux(
        'new-session',
        '-d',
        '-e',
        `SCRIPT=${script}`,
        need('script'),
        '-qc',
        `sh -c "$SCRIPT" ${stem}`,
        '/dev/null',
      ),
    );
    expect(session.open).toBe(true);
    expect(await findPane(session)).toBeNull();
  });

  test("tells two real Codex terminals in one folder apart by title, and claims no other's once its own has closed", async () => {
    const rig = await openRig();
    const terminals = { First: await rig.open('codex'), Second: await rig.open('codex') };
    const titles = async () =>
      JSON.parse((await rig.island('status', '--json')).stdout).sessions.map(({ title }) => title);
    const jump = async (name) => (await rig.island('jump', name)).stderr;
    for (const [name, terminal] of Object.entries(terminals)) {
      await terminal.submit('Say something');
      await terminal.see(ANSWER);
      await soon(titles).toContain('Basket totals');
      await terminal.submit(`/rename ${name}`);
      await soon(titles).toContain(name);
    }
    for (const [name, { pane }] of Object.entries(terminals))
      await soon(() => jump(name)).toContain(`attach -t '${pane}'`);
    // With a request open, the daemon keeps the thread although its terminal has gone.
    rig.model.script('Mark it', { ask: 'touch marked' });
    await terminals.First.submit('Mark it');
    await terminals.First.seeApproval();
    expect(await jump('First')).toContain(`attach -t '${terminals.First.pane}'`);
    await rig.tmux('kill-pane', '-t', terminals.First.pane);
    await soon(() => jump('First')).toContain('No terminal was found');
  });
});

describe('X11', () => {
  test.for(['wmctrl', 'xdotool'])('raises the window with only %s installed', async (tool) => {
    const { home, xterm, agent, activeTitle } = desk();
    const { session } = await agent('plain', (...command) => xterm('plain', ...command));
    await xterm('cover', 'cat');
    expect(await inFront(session)).toBe(false);
    const PATH = join(home.path, 'bin');
    mkdirSync(PATH);
    const jump = () => home.run(['jump', session.id], { env: { ...home.env, PATH } });
    expect((await jump()).stderr).toContain('it takes wmctrl or xdotool');

    symlinkSync(need(tool), join(PATH, tool));
    expect((await jump()).code).toBe(0);
    await soon(activeTitle).toBe('plain');
    await soon(() => inFront(session)).toBe(true);
  });
});

test('kitty focuses the tab, and reads and types in it', async () => {
  const { home, start, run, agent, xterm } = desk();
  const socket = `unix:${join(home.path, 'kitty')}`;
  const control = (...args) => run('kitty', '@', '--to', socket, ...args);
  const { session, typed } = await agent('cat', (...command) =>
    start('kitty', '--config=NONE', '-o', 'allow_remote_control=socket-only', '--listen-on', socket, ...command),
  );
  await control('launch', '--type=tab', 'cat');
  expect(await inFront(session)).toBe(false);
  await xterm('cover', 'cat');
  expect((await home.run(['jump'])).stdout).toBe('Jumped to “cat”.\n');
  await soon(() => inFront(session)).toBe(true);

  const pane = await findPane(session);
  expect(await pane.read()).toMatch(/\[(\d+;)?2mhint/);
  await pane.type('a\\n 続けて');
  await pane.press('Enter');
  await soon(typed).toBe('a\\n 続けて\n');
});
