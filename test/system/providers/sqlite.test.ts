import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { Database } from '../../../src/system/sqlite/database.ts';
import { scratchHome, spawnForTest } from '../../support/home.ts';

/** Electron's Node has a native SQLite. It runs each line that it is sent, and `loop` until it is ended. */
const WRITER = `
const database = new (require('node:sqlite').DatabaseSync)(process.argv[1]);
require('node:readline').createInterface(process.stdin).on('line', (line) => {
  if (line.startsWith('loop ')) setInterval(() => database.exec(line.slice(5)), 3);
  else database.exec(line);
  console.log('done');
});`;

async function openWriter() {
  const folder = scratchHome().path;
  const path = join(folder, 'their.db');
  const env = { ELECTRON_RUN_AS_NODE: '1', NODE_NO_WARNINGS: '1' };
  const child = spawnForTest(createRequire(import.meta.url)('electron'), ['-e', WRITER, path], { env });
  child.stderr.pipe(process.stderr, { end: false });
  const lines = createInterface(child.stdout);
  async function run(sql: string) {
    child.stdin.write(`${sql}\n`);
    await once(lines, 'line');
  }
  await run(
    'PRAGMA journal_mode = wal; PRAGMA synchronous = off; CREATE TABLE note (count, filler); CREATE TABLE credential (secret)',
  );
  const database = new Database(path, ['note']);
  const counts = async () =>
    (await database.read((query) => query('SELECT count FROM note'))).map(({ count }) => count);
  return { folder, path, child, run, database, counts };
}

test('rows and tables that are only in the log are read, and no file is touched', async () => {
  const { folder, run, counts } = await openWriter();
  await run('INSERT INTO note (count) VALUES (1798893771453)');
  const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name)).toString('hex')]);
  const before = contents();
  expect(await counts()).toEqual([1_798_893_771_453]);
  expect(contents()).toEqual(before);
});

test('a table that was not named cannot be read', async () => {
  const { database } = await openWriter();
  await expect(database.read((query) => query('SELECT secret FROM credential'))).rejects.toThrow(/prohibited/);
});

test('what is not committed, or is garbled, is not seen', async () => {
  const { path, run, counts } = await openWriter();
  await run('INSERT INTO note (count) VALUES (1)');
  // A small cache makes the open transaction spill into the log.
  await run('PRAGMA cache_size = 1; BEGIN; UPDATE note SET count = 2; INSERT INTO note VALUES (3, zeroblob(500000))');
  appendFileSync(`${path}-wal`, Buffer.alloc(10_000, 7));
  expect(await counts()).toEqual([1]);
});

test('it follows the log as it starts over, and as the last writer removes it', async () => {
  const { run, child, counts } = await openWriter();
  await run('INSERT INTO note VALUES (1, zeroblob(50000))');
  expect(await counts()).toEqual([1]);
  await run('PRAGMA wal_checkpoint(RESTART); UPDATE note SET count = 2');
  expect(await counts()).toEqual([2]);
  await run('UPDATE note SET count = 3; PRAGMA journal_mode = delete');
  await child.stop();
  expect(await counts()).toEqual([3]);
});

const MANY =
  'WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 40) INSERT INTO note SELECT 0, zeroblob(3000) FROM n';

test.for(['PASSIVE', 'RESTART', 'TRUNCATE'])('a %s checkpoint in mid-read makes it read again', async (mode) => {
  const { run, database } = await openWriter();
  await run(`${MANY}; PRAGMA wal_checkpoint(TRUNCATE); INSERT INTO credential VALUES (1)`);
  let tries = 0;
  const seen = await database.read(async (query) => {
    const first = await query('SELECT count FROM note WHERE rowid = 1');
    if (++tries === 1) await run(`UPDATE note SET count = count + 2; PRAGMA wal_checkpoint(${mode})`);
    return [...first, ...(await query('SELECT count FROM note WHERE rowid = 40'))];
  });
  expect({ seen, tries }).toEqual({ seen: [{ count: 2 }, { count: 2 }], tries: 2 });
});

test('beside a busy writer every read sees one commit', async () => {
  const { run, counts } = await openWriter();
  await run(`${MANY}; PRAGMA wal_autocheckpoint = 200`);
  await run('loop UPDATE note SET count = count + 1');
  for (let newest = 0; newest < 300; ) {
    const seen = await counts();
    expect(new Set(seen).size).toBe(1);
    expect(seen[0]).toBeGreaterThanOrEqual(newest);
    newest = seen[0];
  }
});
