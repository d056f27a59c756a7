import fc from 'fast-check';
import { expect, test } from 'vitest';
import { snapshotLines } from '../../../src/cli/views/snapshot-view.ts';
import { words } from '../../../src/cli/words.ts';
import { trayStateOf } from '../../../src/core/alerts/tray-state.ts';
import { combine } from '../../../src/core/combine.ts';
import { foreign } from '../../../src/core/messages/message.ts';
import { clockOffset, partFromHost } from '../../../src/core/remote/host-snapshot.ts';
import { disconnected, retryDelay, WATCH_ARGUMENTS } from '../../../src/core/remote/link.ts';
import { sshAttempts, sshFailure } from '../../../src/core/remote/ssh.ts';
import { distributionsIn } from '../../../src/core/remote/wsl.ts';
import { HOUR, iso } from '../../../src/core/time.ts';
import { summarizeAll } from '../../../src/ui/overview.ts';
import { session } from '../../support/sessions.ts';

const adopt = (sessions, offset = 0) => partFromHost({ sessions }, 'build', offset, ['claude', 'codex']);

test("a host's row is named after the host, and cannot pass for a local one", () => {
  const local = session({ pid: 1, transcript: '/etc/passwd', title: '\x1b]0;owned\x07Fix\nit' });
  expect(adopt([local]).sessions).toEqual([
    {
      ...local,
      host: 'build',
      uid: `build/${local.uid}`,
      source: `build/${local.source}`,
      pid: null,
      transcript: null,
      title: 'Fix it',
    },
  ]);
});

test("a host's times move to our clock, and a reset stays", () => {
  const row = session({ reason: 'limited', resetsAt: '2027-01-02T12:00:00.000Z' });
  expect(adopt([row], HOUR).sessions[0]).toMatchObject({
    since: '2027-01-02T10:41:00.000Z',
    turnStartedAt: '2027-01-02T10:40:00.000Z',
    resetsAt: row.resetsAt,
  });
});

test('the offset ignores delay, and follows a clock that is set', () => {
  const now = Date.UTC(2027, 0);
  expect(clockOffset({ sentAt: iso(now - 300) }, now, 0)).toBe(0);
  expect(clockOffset({ sentAt: iso(now + HOUR) }, now, 0)).toBe(-HOUR);
  expect(clockOffset({ sentAt: iso(now + HOUR - 300) }, now, -HOUR)).toBe(-HOUR);
  expect(clockOffset({ sentAt: 'soon' }, now, HOUR)).toBe(HOUR);
});

test('a row that is not understood costs only itself, and is counted', () => {
  const { sessions, problems } = adopt([session({ id: 'b', reason: 'dreaming' }), session(), null]);
  expect(sessions.map(({ id }) => id)).toEqual(['a']);
  expect(problems).toEqual([{ subject: 'build', message: { code: 'host-sessions-skipped', count: 2, most: 2000 } }]);
  expect(adopt(Array.from({ length: 2500 }, (_, id) => session({ id: `${id}` }))).sessions).toHaveLength(2000);
  expect(partFromHost({ hello: 1 }, 'build', 0)).toBeNull();
});

test('any value in any field gives a sound row or none', () => {
  const value = fc.oneof(fc.jsonValue(), fc.string({ unit: 'binary' }), fc.constant('x'.repeat(10_000)));
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(session())), value, (field, odd) => {
      for (const row of adopt([{ ...session(), [field]: odd }]).sessions) {
        expect(row).toMatchObject({ host: 'build', pid: null, since: iso(Date.parse(row.since)) });
        expect(Object.values({ ...row, lastMessage: row.lastMessage?.replaceAll('\n', '') }).join()).toMatch(
          /^\P{Cc}{1,5000}$/u,
        );
      }
    }),
  );
});

test("ssh gets the host after its options, and none that weakens the user's host checking", () => {
  const [first] = sshAttempts({ name: 'dev@build', command: 'agent-island' }, WATCH_ARGUMENTS);
  expect(first.slice(-3)).toEqual(['--', 'dev@build', 'agent-island watch --json --local']);
  expect(first.join(' ')).not.toMatch(/HostKey|KnownHosts/);
});

test("the host's own errors are not taken for those of ssh", () => {
  const failure = (status, text) => sshFailure({ name: 'build', command: 'agent-island' }, status, text);
  expect(failure(1, 'note\r\nPermission denied (13)\r\n')).toEqual({
    kind: 'lost',
    message: foreign('Permission denied (13)'),
  });
  expect(failure(1, "'agent-island' is not recognized as an internal or external command").kind).toBe('no-command');
});

test('retries back off, and slowly after a refusal', () => {
  const seconds = (kind) => [0, 1, 2, 5000].map((failures) => retryDelay({ kind }, failures) / 1000);
  expect(seconds('lost')).toEqual([1, 2, 4, 60]);
  expect(seconds('refused')).toEqual([30, 60, 120, 600]);
});

test.for([
  ['Ubuntu-24.04\r\ndocker-desktop\r\nDebian\r\n', ['Ubuntu-24.04', 'Debian']],
  ['\ufeffUbuntu\r\n', ['Ubuntu']],
  ['There are no running distributions.\r\n', []],
  ['没有正在运行的分发。\r\n', []],
  ['', []],
])('reads the distributions in %j', ([text, names]) => {
  expect(distributionsIn(text)).toEqual(names);
});

test('work behind a lost link reads as disconnected in every view', () => {
  const last = adopt([session(), session({ id: 'b', reason: 'closed' })]);
  const snapshot = combine([disconnected({ host: 'build', kind: 'ssh' }, last, foreign('No route to host'))]);
  expect(summarizeAll(words, trayStateOf(snapshot))).toBe('Claude Code: 1 disconnected');
  expect(trayStateOf(snapshot).indicators).toMatchObject([{ provider: 'claude', dot: true }]);
  expect(snapshotLines(snapshot, 0).slice(2)).toEqual([
    '! build is disconnected, with 1 session out of sight',
    '  No route to host',
  ]);
});

test("a host's request arrives exactly as it was asked, or else cannot be answered", () => {
  const request = {
    id: 'r1',
    kind: 'command',
    text: 'rm -rf build\n\u202eecho',
    options: [],
    answerable: true,
    cwd: '/srv',
  };
  const taken = (changes) =>
    adopt([session({ reason: 'approval', request: { ...request, ...changes } })]).sessions[0].request;
  expect(taken({})).toEqual(request);
  for (const changes of [{ text: 'x'.repeat(300_000) }, { kind: 'from-the-future' }, { reason: 7 }])
    expect(taken(changes)).toMatchObject({ answerable: false, obstacle: 'cut' });
});

test("nothing but plain words reaches a host's shell", () => {
  expect(() => sshAttempts({ name: 'build', command: 'agent-island' }, ['answer', '$(reboot)'])).toThrow(
    'Not a plain word',
  );
});
