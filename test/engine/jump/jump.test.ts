import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { words } from '../../../src/cli/words.ts';
import { causeOf } from '../../../src/core/messages/message.ts';
import { inFrontOf, isInFront } from '../../../src/engine/jump/in-front.ts';
import * as engine from '../../../src/engine/jump/jump.ts';
import { findPane } from '../../../src/engine/jump/terminals-of.ts';
import { applicationData } from '../../../src/engine/store/data-folder.ts';
import { scratchHome } from '../../support/home.ts';
import { session } from '../../support/sessions.ts';

const TTY = '/dev/ttys004';
const CWD = '/home/dev/shop-api';
const REFUSAL = Object.assign(new Error(), { complaint: 'Not authorized to send Apple events (-1743)' });
const open = session({ pid: 100 });

async function jumpTo(row, machine) {
  const { reached, message } = await engine.jumpTo(row, machine);
  return { reached, message: words.say(message) };
}

/** A CLI with pid 100 under a shell, and then under `hosts`. It records what would be run. */
function machineWith(platform, hosts, { answer = () => '', variables = {}, more = [], mayAsk = true } = {}) {
  const rows = [
    ...['claude', '-zsh', ...hosts].map((command, index) => ({
      pid: 100 + index,
      parent: 101 + index,
      tty: index < 2 && platform !== 'win32' ? TTY : null,
      command,
    })),
    ...more,
  ].map((row) => ({ startedAt: null, ...row }));
  const ran = [];
  return {
    ran,
    platform,
    mayAsk,
    async run(program, args, { input } = {}) {
      ran.push([program, ...args, ...(input === undefined ? [] : [{ input }])]);
      return answer(program, args);
    },
    processes: async () => rows,
    process: async (pid) => rows.find((row) => row.pid === pid),
    variablesOf: async (pid) => rows.find((row) => row.pid === pid).variables ?? variables,
    cwdOf: async (pid) => rows.find((row) => row.pid === pid).cwd ?? null,
  };
}

/** Runs the script that `osascript` is given against a model of the app. */
const scripting = (app, permission = 0) => ({
  answer(program, [, language, , script, ...values]) {
    if (program !== 'osascript') return '';
    expect(language).toBe('JavaScript');
    return `${runInNewContext(`${script}; run(values)`, {
      values,
      Application: () => ({ running: () => true, frontmost: () => true, ...app }),
      ObjC: { import() {}, bindFunction() {} },
      $: {
        NSAppleEventDescriptor: { descriptorWithBundleIdentifier: () => ({}) },
        AEDeterminePermissionToAutomateTarget: (_target, _kind, _id, asks) =>
          asks ? expect.unreachable() : permission,
      },
    })}\n`;
  },
});

describe('iTerm2', () => {
  const HOST = ['/Users/dev/Library/Application Support/iTerm2/iTermServer-3.5.4 /Users/dev/socket'];
  function iterm() {
    const did = [];
    const place = (tty) => ({
      tty: () => tty,
      select: () => did.push(tty),
      contents: () => `screen of ${tty}`,
      write: (options) => did.push({ tty, ...options }),
    });
    const tab = { sessions: () => [place('/dev/ttys001'), place(TTY)], select: () => did.push('tab') };
    const window = { tabs: () => [tab], select: () => did.push('window'), currentSession: () => place(TTY) };
    return { did, app: { windows: () => [window], currentWindow: () => window, activate: () => did.push('app') } };
  }

  test('selects the session that has the tty', async () => {
    const { did, app } = iterm();
    const machine = machineWith('darwin', HOST, scripting(app));
    expect((await jumpTo(open, machine)).reached).toBe('tab');
    expect(did).toEqual(['window', 'tab', TTY, 'app']);
    expect(machine.ran[0].slice(5)).toEqual(['com.googlecode.iterm2', TTY, CWD, '']);
  });

  test('reads and types, with the text outside the script', async () => {
    const { did, app } = iterm();
    const pane = await findPane(open, machineWith('darwin', HOST, scripting(app)));
    expect(await pane.read()).toBe(`screen of ${TTY}`);
    await pane.type(`"); it's \\ text`);
    await pane.press('Enter');
    expect(did).toEqual([`"); it's \\ text`, '\r'].map((text) => ({ tty: TTY, text, newline: false })));
  });

  test('is in front only where macOS already allows the question', async () => {
    const quietly = (app, permission) => machineWith('darwin', HOST, { ...scripting(app, permission), mayAsk: false });
    expect(await isInFront(open, quietly(iterm().app, 0))).toBe(true);
    expect(await isInFront(open, quietly({ ...iterm().app, frontmost: () => false }, 0))).toBe(false);
    let wasAsked = false;
    expect(await isInFront(open, quietly({ running: () => (wasAsked = true) }, -1744))).toBe(false);
    expect(wasAsked).toBe(false);
  });

  test('asks for the front tab alone, which may take most of a second', async () => {
    const { answer } = scripting({ ...iterm().app, windows: () => expect.unreachable() });
    const slowly = (...call) => new Promise((resolve) => setTimeout(() => resolve(answer(...call)), 400));
    const more = [{ pid: 90, parent: 102, tty: '/dev/ttys001', command: 'claude' }];
    const machine = machineWith('darwin', HOST, { answer: slowly, more, mayAsk: false });
    expect(await inFrontOf([session({ id: 'b', pid: 90 }), open], machine)).toEqual([open]);
  });

  test.for([
    [{ answer: () => Promise.reject(REFUSAL) }, 'automation-refused'],
    [{ ...scripting({}, -1743), mayAsk: false }, 'automation-refused'],
    [{ ...scripting({}, -1744), mayAsk: false }, 'automation-not-asked'],
  ])('tells a missing permission from any other failure to read', async ([options, code]) => {
    const pane = await findPane(open, machineWith('darwin', HOST, options));
    expect(await pane.read().catch(causeOf)).toEqual({ code, terminal: 'iTerm2' });
  });

  test('is not in front when the answer is late', async () => {
    expect(await isInFront(open, machineWith('darwin', HOST, { answer: () => new Promise(() => {}) }))).toBe(false);
  });
});

describe('Terminal.app', () => {
  const BUNDLE = '/System/Applications/Utilities/Terminal.app';
  const HOST = [`${BUNDLE}/Contents/MacOS/Terminal`];

  test('selects the live tab that has the tty', async () => {
    const [ended, live] = [[], ['zsh']].map((names) => ({ tty: () => TTY, processes: () => names }));
    const window = { tabs: () => [ended, live] };
    const machine = machineWith('darwin', HOST, scripting({ windows: () => [{}, window], activate() {} }));
    expect((await jumpTo(open, machine)).reached).toBe('tab');
    expect([ended.selected, live.selected, window.frontmost]).toEqual([undefined, true, true]);
    expect(await findPane(open, machine)).toBeNull();
  });

  test('falls back to the app when automation is refused', async () => {
    const answer = (program) => (program === 'open' ? '' : Promise.reject(REFUSAL));
    const machine = machineWith('darwin', HOST, { answer });
    expect(await jumpTo(open, machine)).toEqual({ reached: 'app', message: expect.stringContaining('Automation') });
    expect(machine.ran.at(-1)).toEqual(['open', '-a', BUNDLE]);
  });
});

describe('Ghostty', () => {
  const jump = async (terminals) => {
    const focused = [];
    const app = { terminals: () => terminals, focus: (one) => focused.push(terminals.indexOf(one)), activate() {} };
    const host = ['/Applications/Ghostty.app/Contents/MacOS/ghostty'];
    return { ...(await jumpTo(open, machineWith('darwin', host, scripting(app)))), focused };
  };
  const inFolder = (folder, tty) => ({ workingDirectory: () => folder, ...(tty && { tty: () => tty }) });

  test('goes by tty, or else by folder, and says a tie', async () => {
    expect(await jump([inFolder(CWD, '/dev/ttys001'), inFolder(CWD, TTY)])).toMatchObject({ focused: [1] });
    expect(await jump([inFolder('/tmp'), inFolder(CWD)])).toMatchObject({ reached: 'tab', focused: [1] });
    expect(await jump([inFolder(CWD), inFolder(CWD)])).toEqual({
      reached: 'app',
      message: expect.stringContaining('2 tabs of Ghostty are in that folder'),
      focused: [],
    });
  });
});

test('WezTerm', async () => {
  const panes = [
    { pane_id: 3, tty_name: '/dev/ttys001' },
    { pane_id: 0, tty_name: TTY },
  ];
  const answer = (_program, args) => (args[2] === 'list' ? JSON.stringify(panes) : '');
  const machine = machineWith('darwin', ['/Applications/WezTerm.app/Contents/MacOS/wezterm-gui'], { answer });
  expect((await jumpTo(open, machine)).reached).toBe('tab');
  const pane = await findPane(open, machine);
  await pane.read();
  await pane.type('--go on');
  await pane.press('Escape');
  const cli = (...args) => ['wezterm', 'cli', '--no-auto-start', ...args];
  expect(machine.ran).toEqual([
    cli('list', '--format', 'json'),
    cli('activate-pane', '--pane-id', '0'),
    ['open', '-a', '/Applications/WezTerm.app'],
    cli('list', '--format', 'json'),
    cli('get-text', '--pane-id', '0', '--escapes'),
    cli('send-text', '--pane-id', '0', '--no-paste', { input: '--go on' }),
    cli('send-text', '--pane-id', '0', '--no-paste', { input: '\x1b' }),
  ]);
});

test.for([
  ['warp://session/0a1b2c', 'tab', ['open', 'warp://session/0a1b2c']],
  ['file:///Applications/Calculator.app', 'app', ['open', '-a', '/Applications/Warp.app']],
  [undefined, 'app', ['open', '-a', '/Applications/Warp.app']],
])('Warp with the link %s', async ([WARP_FOCUS_URL, reached, command]) => {
  const hosts = ['/Applications/Warp.app/Contents/MacOS/stable terminal-server'];
  const machine = machineWith('darwin', hosts, { variables: { WARP_FOCUS_URL } });
  expect([(await jumpTo(open, machine)).reached, machine.ran]).toEqual([reached, [command]]);
});

test('a process that holds several sessions is gone to, but not claimed, typed in or taken for in front', async () => {
  const listed = JSON.stringify([{ pane_id: 0, focused_pane_id: 0, tty_name: TTY, title: 'Something else' }]);
  const answer = (program) => (program === 'wezterm' ? listed : '/Applications/WezTerm.app');
  const machine = machineWith('darwin', ['/Applications/WezTerm.app/Contents/MacOS/wezterm-gui'], { answer });
  const row = session({ provider: 'opencode', pid: 100 });
  const message = expect.stringContaining('may show another session');
  expect(await jumpTo(row, machine)).toEqual({ reached: 'likely-tab', message });
  expect([await inFrontOf([row, open], machine), await findPane(row, machine)]).toEqual([[open], null]);
});

describe('kitty', () => {
  const HOST = ['/Applications/kitty.app/Contents/MacOS/kitty'];

  test('focuses the window whose shell has the tty', async () => {
    const answer = () => JSON.stringify([{ tabs: [{ windows: [{ id: 7, pid: 101, is_focused: true }] }] }]);
    const machine = machineWith('darwin', HOST, { answer, variables: { KITTY_LISTEN_ON: 'unix:/tmp/kitty' } });
    expect((await jumpTo(open, machine)).reached).toBe('tab');
    expect(machine.ran.at(-1)).toEqual(['kitty', '@', '--to', 'unix:/tmp/kitty', 'focus-window', '--match', 'id:7']);
    expect(await isInFront(open, machine)).toBe(false);
  });

  test('says what to turn on', async () => {
    expect(await jumpTo(open, machineWith('darwin', HOST))).toEqual({
      reached: 'app',
      message: expect.stringContaining('allow_remote_control'),
    });
  });
});

describe('editors and desktop apps', () => {
  const MAC_CODE = '/Applications/Visual Studio Code.app';
  const HELPER = `${MAC_CODE}/Contents/Frameworks/Code Helper.app/Contents/MacOS/Code Helper --type=utility`;
  const WINDOWS_CODE = 'C:\\Program Files\\Microsoft VS Code\\Code.exe';

  test.for([
    ['darwin', [HELPER], ['open', '-a', MAC_CODE, CWD]],
    ['linux', ['/usr/share/code/code --type=utility', 'tmux'], ['code', CWD]],
    ['linux', ['/opt/cursor/cursor'], ['cursor', CWD]],
    ['win32', [`"${WINDOWS_CODE}" --type=utility`], [WINDOWS_CODE, CWD]],
  ])("raises an editor's window on %s, and names the tab", async ([platform, hosts, command]) => {
    const machine = machineWith(platform, hosts);
    expect(await jumpTo(open, machine)).toEqual({ reached: 'window', message: expect.stringContaining(open.title) });
    expect(machine.ran).toEqual([command]);
  });

  test.for([
    ['darwin', { surface: 'editor' }, 'tab', ['open', 'vscode://anthropic.claude-code/open?session=a']],
    ['darwin', { surface: 'desktop' }, 'app', ['open', '-b', 'com.anthropic.claudefordesktop']],
    ['linux', { surface: 'desktop', provider: 'codex', id: 'a/?b' }, 'tab', ['xdg-open', 'codex://threads/a%2F%3Fb']],
    [
      'win32',
      { surface: 'desktop', provider: 'codex' },
      'tab',
      ['rundll32.exe', 'url.dll,FileProtocolHandler', 'codex://threads/a'],
    ],
  ])('on %s opens %o', async ([platform, fields, reached, command]) => {
    const machine = machineWith(platform, [HELPER]);
    expect((await jumpTo(session({ pid: 100, ...fields }), machine)).reached).toBe(reached);
    expect(machine.ran.at(-1)).toEqual(command);
  });
});

test('Claude Desktop is given the id of its own record of the session', async () => {
  const home = scratchHome();
  for (const name of ['HOME', 'USERPROFILE', 'XDG_CONFIG_HOME', 'APPDATA']) vi.stubEnv(name, home.path);
  onTestFinished(() => void vi.unstubAllEnvs());
  home.write(join(applicationData(), 'Claude/claude-code-sessions/x/y/local_77.json'), { cliSessionId: 'a' });
  const machine = machineWith('darwin', []);
  expect((await jumpTo({ ...open, surface: 'desktop' }, machine)).reached).toBe('tab');
  expect(machine.ran).toEqual([['open', 'claude://code/continue?session=local_77']]);
});

test('Windows Terminal gets its window raised, or the refusal is said', async () => {
  const machine = machineWith('win32', ['WindowsTerminal.exe']);
  expect(await jumpTo(open, machine)).toEqual({ reached: 'window', message: expect.stringContaining(open.title) });
  const [command] = machine.ran;
  expect(command.slice(0, -1)).toEqual(['powershell.exe', '-NoProfile', '-NonInteractive', '-EncodedCommand']);
  expect(Buffer.from(command.at(-1), 'base64').toString('utf16le')).toContain('Find-Window @(100,101,102)');
  const refusing = machineWith('win32', [], { answer: () => Promise.reject({ code: 3 }) });
  expect(await jumpTo(open, refusing)).toEqual({ reached: 'nothing', message: expect.stringContaining('refused') });
});

describe('on Windows, where no process has a tty or a known folder', () => {
  const thread = session({ provider: 'codex', id: '01a0e5c2' });
  const STORE_APP = String.raw`"C:\Program Files\WindowsApps\OpenAI.Codex_26.6_x64__2p2\app\Codex.exe"`;
  const CLI = String.raw`C:\npm\vendor\codex.exe`;
  const rowsOf = (...commands) =>
    commands.map((command, index) => ({ pid: 60 + index, parent: 1, tty: null, command }));
  const scriptOf = ({ ran }) => Buffer.from(ran[0].at(-1), 'base64').toString('utf16le');

  test("Codex's desktop app and its helpers are no terminal", async () => {
    const more = rowsOf(STORE_APP, `${STORE_APP} --type=renderer --lang=en`, `${CLI} -c a="b c" app-server`, CLI);
    const machine = machineWith('win32', [], { more });
    expect((await jumpTo(thread, machine)).reached).toBe('window');
    expect(scriptOf(machine)).toContain('$windows = @(Find-Window @(63))');
  });

  test('two tabs lead to the window that they share, if they do', async () => {
    const shared = machineWith('win32', [], { more: rowsOf(CLI, CLI) });
    const message = expect.stringContaining('one of 2 Codex terminals');
    expect(await jumpTo(thread, shared)).toEqual({ reached: 'window', message });
    expect(scriptOf(shared)).toContain('@(Find-Window @(60); Find-Window @(61))');
    const apart = machineWith('win32', [], { more: rowsOf(CLI, CLI), answer: () => Promise.reject({ code: 4 }) });
    expect(await jumpTo(thread, apart)).toEqual({ reached: 'nothing', message });
  });

  test("an editor's thread is found through the server under that editor", async () => {
    const code = String.raw`C:\VS Code\Code.exe`;
    const more = [60, 61].map((pid) => ({ pid, parent: 102, tty: null, command: `${CLI} app-server --analytics` }));
    const machine = machineWith('win32', [`"${code}" --type=utility`], { more });
    expect((await jumpTo({ ...thread, surface: 'editor' }, machine)).reached).toBe('window');
    expect(machine.ran).toEqual([[code, CWD]]);
  });

  test('Constrained Language Mode is named as the cause', async () => {
    const machine = machineWith('win32', [], { answer: () => Promise.reject({ code: 5 }) });
    expect((await jumpTo(open, machine)).message).toContain('Constrained Language Mode');
  });
});

describe('X11, with one process behind several windows', () => {
  const jump = async (titles, variables = {}) => {
    const answer = () => titles.map((title, index) => `0x0000000${index + 1}  0 102    box ${title}\n`).join('');
    const machine = machineWith('linux', ['/usr/libexec/gnome-terminal-server'], { answer, variables });
    return { ...(await jumpTo(open, machine)), raised: machine.ran[1]?.join(' ') };
  };

  test('goes by WINDOWID or title, and never guesses', async () => {
    expect(await jump(['a', 'b'], { WINDOWID: '1' })).toMatchObject({ reached: 'window', raised: 'wmctrl -ia 0x1' });
    expect(await jump(['a', `✳ ${open.title}`])).toMatchObject({ raised: 'wmctrl -ia 0x2' });
    expect(await jump(['a', 'b'])).toMatchObject({ reached: 'nothing', raised: undefined });
    expect((await jump([], { WAYLAND_DISPLAY: 'wayland-0' })).message).toContain('Wayland');
  });
});

describe('a Codex thread in the daemon', () => {
  const ID = '01a0e5c2-0000-7000-8000-000000000001';
  const thread = session({ provider: 'codex', id: ID, pid: 50, transcript: '/home/dev/.codex/sessions/a.jsonl' });
  const VENDORED = '/Users/dev/Application Support/node_modules/@openai/codex/vendor/bin/codex';

  test.for([
    ['its folder', [{ cwd: '/tmp' }, { command: VENDORED }]],
    ['its id', [{}, { command: `codex resume ${ID}`, cwd: '/tmp' }]],
    ['its account', [{ variables: { CODEX_HOME: '/home/dev/.codex-work' } }, {}]],
    ['its age', [{ startedAt: Date.parse(thread.since) }, {}]],
    ['a folder given as an option', [{ cwd: '/tmp' }, { command: 'codex -C shop-api', cwd: '/home/dev' }]],
    ...['node /usr/bin/codex', 'vim src/codex', 'codex exec hi', 'codex --no-daemon'].map((command) => [
      `not being ${command}`,
      [{ command }, {}],
    ]),
  ])('is found by %s', async ([, clients]) => {
    const more = [
      { pid: 50, parent: 1, tty: null, command: 'codex app-server' },
      ...clients.flatMap((client, index) => [
        { pid: 60 + index, parent: 70 + index, tty: `/dev/ttys${index}`, command: 'codex', cwd: CWD, ...client },
        { pid: 70 + index, parent: 1, tty: null, command: `/Applications/Term${index}.app/Contents/MacOS/term` },
      ]),
    ];
    const machine = machineWith('darwin', [], { more });
    await jumpTo(thread, machine);
    expect(machine.ran).toEqual([['open', '-a', '/Applications/Term1.app']]);
  });
});

test.for([
  [{ pid: null, open: null }, 'not known which process'],
  [{ host: 'build' }, 'It runs on build'],
  [{ open: false }, 'closed'],
  [{ pid: 999 }, 'No terminal'],
])('runs nothing for %o', async ([fields, words]) => {
  const machine = machineWith('linux', ['xterm']);
  const row = session({ pid: 100, ...fields });
  expect(await jumpTo(row, machine)).toEqual({ reached: 'nothing', message: expect.stringContaining(words) });
  expect([await isInFront(row, machine), await findPane(row, machine), machine.ran]).toEqual([false, null, []]);
});
