import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { words } from '../../../src/cli/words.ts';
import { MAX_LINE_BYTES } from '../../../src/core/transcript/lines.ts';
import { historyHome, time } from '../../support/history.ts';

const isPosix = process.platform !== 'win32';

function busyHome() {
  const home = historyHome();
  const sessions = [home.claude({ title: 'Secret 完成 title' }), home.codex()];
  for (const session of sessions) {
    home.turn(session, '09:00', '09:20');
    home.at('10:00');
    session.prompt('A secret prompt').run('secret --command');
    home.at('10:10');
    session.commandEnds().fail('A secret error');
    home.at('11:00');
    session.prompt().ask('A secret question?').close();
  }
  const cache = join(home.data, 'report-cache');
  return {
    ...home,
    sessions,
    shards: () => readdirSync(cache).map((name) => join(cache, name)),
    uncached() {
      rmSync(cache, { recursive: true, force: true });
      return home.report();
    },
    rewrite(change) {
      for (const { path } of sessions) {
        const [text, { ctimeMs }] = [change(readFileSync(path, 'utf8')), statSync(path)];
        // A file's times move in steps of a few milliseconds.
        do writeFileSync(path, text);
        while (statSync(path).ctimeMs === ctimeMs);
      }
    },
  };
}

test('the cache holds no words from a transcript, and only its owner can read it', async () => {
  const home = busyHome();
  expect(JSON.stringify(await home.report())).toMatch(/Secret 完成 title.*A secret error/);
  for (const shard of home.shards()) {
    expect(readFileSync(shard, 'latin1')).not.toMatch(/secret/i);
    if (isPosix) expect(statSync(shard).mode & 0o077).toBe(0);
  }
});

test('an unchanged history is not scanned again', async () => {
  const home = busyHome();
  const first = await home.report();
  const written = () => home.shards().map((shard) => statSync(shard).ctimeMs);
  const before = written();
  expect(await home.report()).toEqual(first);
  expect(written()).toEqual(before);
});

test('of a file that grew, only the new bytes are read', async () => {
  const home = historyHome();
  const session = home.claude();
  for (let turn = 0; turn < 9; turn++) home.turn(session, `0${turn}:00`, `0${turn}:10`);
  await home.report();
  // No CLI edits the middle of a transcript, so this shows only whether it is read again.
  const bytes = readFileSync(session.path);
  writeFileSync(session.path, bytes.fill(' ', 1500, bytes.length - 1500));
  home.turn(session, '12:00', '12:10');
  expect((await home.report()).tokens.claude.output).toBe(10 * 1400);
});

test('a damaged cache changes no figure', async () => {
  const home = busyHome();
  const right = await home.report();
  const flip = (share) => (bytes) => {
    bytes[Math.floor(bytes.length * share)] ^= 1;
    return bytes;
  };
  for (const damage of [() => '', () => 'text', (bytes) => bytes.subarray(0, -9), ...[0, 0.05, 0.5, 0.97].map(flip)]) {
    for (const shard of home.shards()) writeFileSync(shard, damage(readFileSync(shard)));
    expect(await home.report()).toEqual(right);
  }
});

test.for([
  ['shrinks', (text) => text.slice(0, text.length / 2)],
  ['changes in place', (text) => text.replaceAll('"output_tokens":1', '"output_tokens":2')],
  ['is replaced by a longer one', (text) => text.replaceAll('"output_tokens":1', '"output_tokens":21')],
])('a file that %s is read anew', async ([, change]) => {
  const home = busyHome();
  const before = await home.report();
  home.rewrite(change);
  const after = await home.report();
  expect(after).not.toEqual(before);
  expect(after).toEqual(await home.uncached());
});

test('a deleted transcript leaves the report and then the cache', async () => {
  const home = historyHome();
  const [gone, kept] = ['gone-1', 'kept-1'].map((id) => home.turn(home.claude({ id }), '09:00', '09:10').close());
  await home.report();
  rmSync(gone.path);
  home.turn(kept, '10:00', '10:10');
  expect((await home.report()).sessions.map(({ id }) => id)).toEqual(['kept-1']);
  expect(readFileSync(join(home.data, 'report-cache', '1.bin'), 'latin1')).not.toContain('gone');
});

test.for([
  ['CRLF and a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['blank and garbled lines', (text) => text.replaceAll('\n', '\n\n{"type":"assistant","mess\n\0\0\n[]\n')],
  ['no last newline', (text) => text.trimEnd()],
  ['a half-written last line', (text) => `${text}{"type":"user","message":{"content":"x"}`],
  ['long lines', (text) => text.replaceAll('}\n', `,"padding":"${'é'.repeat(150_000)}"}\n`)],
])('%s: the report is the same', async ([, change]) => {
  const home = busyHome();
  const clean = await home.report();
  home.rewrite(change);
  expect(await home.report()).toEqual(clean);
});

test('a line over the limit costs only itself', async () => {
  const home = busyHome();
  const clean = await home.report();
  const { path } = home.sessions[0];
  writeFileSync(path, readFileSync(path, 'utf8').replace('\n', `\n{"x":"${'x'.repeat(MAX_LINE_BYTES)}"}\n`));
  expect(await home.report()).toEqual(clean);
});

test('a data folder that cannot be written costs only the cache', async () => {
  const home = busyHome();
  const right = await home.report();
  rmSync(home.data, { recursive: true });
  writeFileSync(home.data, 'a file in its place');
  expect(await home.report()).toEqual(right);
});

test.runIf(isPosix)('a pipe and a loop of links are named, and hold nothing up', async () => {
  const home = busyHome();
  const { tokens } = await home.report();
  const folder = dirname(home.sessions[0].path);
  execFileSync('mkfifo', [join(folder, 'pipe.jsonl')]);
  symlinkSync('loop.jsonl', join(folder, 'loop.jsonl'));
  symlinkSync('.', join(folder, 'again'));
  const report = await home.report();
  expect(report.tokens).toEqual(tokens);
  expect(report.problems.map(({ message }) => words.say(message))).toEqual([
    'Cannot be read: its links form a loop',
    'Cannot be read: it is not a regular file',
  ]);
});

test('a file last written before the period is not read, unless Codex holds it open', async () => {
  const home = historyHome();
  const session = home.turn(home.codex(), '09:00', '09:10').close();
  appendFileSync(session.path, '\n');
  utimesSync(session.path, time('09:00', -3) / 1000, time('09:00', -3) / 1000);
  expect((await home.report()).sessions).toEqual([]);
  home.write(join(home.codexRoot, 'thread-writer-locks', `${session.id}.lock`), '');
  expect((await home.report()).sessions).toHaveLength(1);
});
