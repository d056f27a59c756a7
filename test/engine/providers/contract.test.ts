import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sourceAt } from '../../../src/core/snapshot.ts';
import { HOUR, MINUTE } from '../../../src/core/time.ts';
import { PROVIDERS } from '../../../src/engine/providers/index.ts';
import { scratchHome } from '../../support/home.ts';
import { judge, TRACES } from '../../support/traces.ts';

const PRIVATE = { title: 'Secret title', cwd: '/home/dev/secret 订单' };

describe.for(PROVIDERS)('$id', (provider) => {
  /** A made-up session of this provider, and its store. */
  async function open(options = {}) {
    const home = scratchHome({ AGENT_ISLAND_DEMO: '1' });
    const root = provider.rootIn({}, home.path);
    const session = (await provider.demo())(root, { ...PRIVATE, ...options });
    const store = provider.openSessions(sourceAt(provider.id, root));
    onTestFinished(() => {
      store.close();
      session.close();
    });
    return { root, session, store };
  }

  test('every fixture gives its state, and they cover the ends of a turn', () => {
    const own = TRACES.filter((trace) => trace.provider === provider.id);
    for (const trace of own) expect(judge(trace), trace.name).toEqual(trace.expect);
    expect(own.map((trace) => trace.expect.reason)).toEqual(
      expect.arrayContaining(['done', 'interrupted', 'limited', 'error', 'crashed']),
    );
  });

  test('its mark fits the square, and half a turn maps it onto itself', () => {
    for (const [x, y] of provider.mark) {
      expect(Math.max(Math.abs(x), Math.abs(y))).toBeLessThan(0.91);
      expect(Math.min(...provider.mark.map(([otherX, otherY]) => Math.hypot(x + otherX, y + otherY)))).toBeLessThan(
        0.01,
      );
    }
  });

  test('the environment for a root leads back to it, and the usual root needs none', () => {
    const [home, elsewhere] = ['home', 'elsewhere'].map((name) => join(import.meta.dirname, name));
    const root = provider.rootIn({}, elsewhere);
    expect(provider.rootIn(provider.envFor(root, home), home)).toBe(root);
    expect(provider.envFor(root, elsewhere)).toEqual({});
  });

  test('a root that is missing has no sessions and no problems', async () => {
    const store = provider.openSessions(sourceAt(provider.id, join(scratchHome().path, 'missing')));
    expect([await store.changed(0, true), await store.read('x'), store.problems()]).toEqual([[], null, []]);
  });

  test('a change is reported, and an unchanged session keeps its reading', async () => {
    const { session, store } = await open();
    session.prompt();
    expect(await store.changed(0, true)).toMatchObject([{ id: session.id }]);
    const reading = await store.read(session.id);
    expect(reading).toMatchObject({ facts: { cwd: PRIVATE.cwd }, turn: { ending: null } });
    await store.changed(0, true);
    expect(await store.read(session.id)).toBe(reading);

    session.finish();
    expect(await store.changed(0, true)).toMatchObject([{ id: session.id }]);
    expect((await store.read(session.id)).turn.isDone).toBe(true);
    expect(await store.unknownTypes()).toEqual([]);
  });

  test('a cursor gives only what came after it', async () => {
    const { session, store } = await open({ ago: MINUTE });
    session.prompt().finish();
    const start = await store.cursorAtEnd(session.id);
    session.ago(0).prompt().interrupt();
    const { events, cursor } = await store.eventsAfter(session.id, start);
    const marks = events.flatMap((event) => (event.kind === 'start' ? event.kind : (event.ending?.reason ?? [])));
    expect(marks).toEqual(['start', 'interrupted']);
    expect((await store.eventsAfter(session.id, cursor)).events).toEqual([]);
  });

  test('watch follows it from its first session on, in a folder that did not exist', async () => {
    const home = scratchHome({ AGENT_ISLAND_DEMO: '1' });
    home.settings({ thresholds: { pollSeconds: 1 } });
    const watch = await home.watch();
    const session = (await provider.demo())(provider.rootIn({}, home.path), PRIVATE).prompt();
    onTestFinished(() => void session.close());
    await watch.until(session, 'working/thinking');
    session.run('npm test');
    await watch.until(session, 'working/tool');
    session.commandEnds().finish('All green.');
    await watch.until(session, 'your-turn/done');
    expect(watch.row(session)).toMatchObject({ provider: provider.id, cwd: PRIVATE.cwd, lastMessage: 'All green.' });
    const resetsAt = Date.now() + 2 * HOUR;
    session.prompt().hitLimit(resetsAt);
    await watch.until(session, 'stalled/limited');
    expect(Math.abs(Date.parse(watch.row(session).resetsAt) - resetsAt)).toBeLessThan(MINUTE);
    expect(watch.row(session).title).toBe(PRIVATE.title);
  });

  test('an extra folder is followed, and its redacted trace means the same with no private word', async () => {
    const { root, session } = await open({ ago: MINUTE });
    session.prompt('A secret prompt').run('echo secret').commandEnds().finish('A secret reply');
    const other = scratchHome({ AGENT_ISLAND_DEMO: '1' });
    other.settings({ homes: [{ provider: provider.id, path: root, label: 'work' }] });
    expect((await other.status()).sessions).toMatchObject([{ id: session.id, account: 'work', reason: 'done' }]);
    const { stdout } = await other.run(['explain', session.id, '--redact']);
    expect(stdout).not.toMatch(/secret/i);
    expect(judge(JSON.parse(stdout))).toEqual({ state: 'your-turn', reason: 'done' });
  });
});
