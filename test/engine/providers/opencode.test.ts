import { appendFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Log } from '../../../src/core/providers/opencode/log.ts';
import { sourceAt } from '../../../src/core/snapshot.ts';
import { DAY, iso, MINUTE } from '../../../src/core/time.ts';
import { opencode } from '../../../src/engine/providers/opencode/index.ts';
import { writeMadeUp } from '../../../src/engine/providers/opencode/made-up.ts';
import { Database } from '../../../src/system/sqlite/database.ts';
import { scratchHome } from '../../support/home.ts';

function open() {
  const home = scratchHome();
  const root = opencode.rootIn({}, home.path);
  const store = opencode.openSessions(sourceAt('opencode', root));
  return { home, root, store };
}

test('while nothing is written, the database is not opened', async () => {
  const { root, store } = open();
  const session = writeMadeUp(root, {}).prompt().run('npm test');
  utimesSync(session.path, new Date(Date.now() - MINUTE), new Date(Date.now() - MINUTE));
  await store.changed(0, true);
  await store.read(session.id);
  const read = vi.spyOn(Database.prototype, 'read');
  onTestFinished(() => read.mockRestore());
  expect(await store.changed(0, true)).toEqual([]);
  expect(await store.read(session.id)).toMatchObject({ turn: { ending: null } });
  expect(read).not.toHaveBeenCalled();
});

test('a database that has rested for days is first opened when it is written again', async () => {
  const { root, store } = open();
  const session = writeMadeUp(root, { ago: 3 * DAY })
    .prompt()
    .finish();
  utimesSync(session.path, new Date(Date.now() - 3 * DAY), new Date(Date.now() - 3 * DAY));
  const read = vi.spyOn(Database.prototype, 'read');
  onTestFinished(() => read.mockRestore());
  expect(await store.changed(Date.now() - 8 * DAY, true)).toEqual([]);
  expect(read).not.toHaveBeenCalled();
  session.prompt();
  expect(await store.changed(Date.now() - 8 * DAY, false)).toMatchObject([{ id: session.id }]);
});

test('a request for another tool does not make a slow call an approval', async () => {
  const { root, store } = open();
  const session = writeMadeUp(root, {}).prompt().ask('Which?');
  const log = (fields) =>
    appendFileSync(join(root, 'log/opencode.log'), `timestamp=${iso(Date.now())} level=INFO run=r ${fields}\n`);
  const kind = async () => {
    await store.changed(0, true);
    return (await store.read(session.id)).turn.calls[0].kind;
  };
  log(`message=loop session.id=${session.id}`);
  log('message=asking id=per_1 permission=bash');
  expect(await kind()).toBe('question');
  log('message=asking id=per_2 permission=doom_loop');
  expect(await kind()).toBe('approval');
});

test('a database that is not one is named as a problem, and the other agents are still listed', async () => {
  const { home, root } = open();
  const path = home.write(join(root, 'opencode.db'), 'Not a database. '.repeat(100));
  home.codex().prompt();
  const { sessions, problems } = await home.status();
  expect(sessions).toMatchObject([{ provider: 'codex' }]);
  expect(problems).toMatchObject([{ subject: path, message: expect.stringContaining('not a database') }]);
});

test('no text in a value of the log is taken for a field', () => {
  fc.assert(
    fc.property(fc.string(), fc.string(), (before, after) => {
      const log = new Log();
      const text = JSON.stringify(`${before} session.id=forged message=asking permission=bash ${after}`);
      log.take(`timestamp=${iso(1)} level=INFO run=r message=evaluated pattern=${text} session.id=real`);
      expect([[...log.sessions.keys()], log.writers.get('r').asks]).toEqual([['real'], []]);
    }),
  );
});
