import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { pushWords } from '../../../src/cli/words.ts';
import { combine } from '../../../src/core/combine.ts';
import { causeOf, foreign } from '../../../src/core/messages/message.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import pushToPhone from '../../../src/engine/alerts/push.ts';
import { sendTestPush } from '../../../src/engine/alerts/send-push.ts';
import { session } from '../../support/sessions.ts';

/** Answers with these statuses in turn, and then with 200. */
async function webhook(...statuses) {
  const received = [];
  const server = createServer(async (request, response) => {
    received.push({ token: request.headers.authorization, ...(await json(request)) });
    response.writeHead(statuses.shift() ?? 200, { location: '/elsewhere' }).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/hook`;
  return { received, push: { ...DEFAULT_SETTINGS.push, url, token: 'key', format: 'json' } };
}

function hubWith(push, sessions, options = {}) {
  const hub = Object.assign(new EventEmitter(), {
    options: { pushWords, ...options },
    settings: { ...DEFAULT_SETTINGS, push },
    snapshot: combine([{ sessions, sources: [], problems: [] }]),
    session: (uid) => hub.snapshot.sessions.find((each) => each.uid === uid),
    leads: () => true,
    inBackground() {},
    setProblems() {},
  });
  onTestFinished(pushToPhone(hub));
  return hub;
}

const soon = (read) => expect.poll(read, { timeout: 15_000 });

test('a failed push is tried again under the same id, without what was answered meanwhile', async () => {
  const { received, push } = await webhook(503);
  const sessions = [session({ reason: 'approval' }), session({ id: 'b', reason: 'done' })];
  const hub = hubWith(push, sessions);
  hub.emit('alert', { kind: 'your-turn', sessions });
  await soon(() => received).toHaveLength(1);
  hub.snapshot.sessions.shift();
  await soon(() => received[1]).toEqual({
    token: 'Bearer key',
    id: received[0].id,
    kind: 'your-turn',
    title: 'Your turn',
    message: 'Claude Code · shop-api',
    sessions: [{ provider: 'claude', project: 'shop-api', reason: 'done' }],
  });
});

test('what was raised at the desk goes once the user has left', async () => {
  const { received, push } = await webhook();
  const sessions = [session({ reason: 'done' })];
  const idle = [119.9, 119.95];
  const hub = hubWith(push, sessions, { idleSeconds: () => idle.shift() ?? 120 });
  hub.emit('alert', { kind: 'your-turn', sessions });
  hub.emit('notice', { title: { code: 'app-name' }, body: { code: 'phone' }, session: null });
  await soon(() => received.map(({ kind }) => kind).sort()).toEqual(['notice', 'your-turn']);
  expect(idle).toEqual([]);
});

test('a redirect is a failure, and the token does not follow it', async () => {
  const { received, push } = await webhook(302);
  const cause = await sendTestPush(push, (await pushWords(DEFAULT_SETTINGS)).test).catch(causeOf);
  expect(cause).toEqual({ code: 'push-test-failed', cause: { code: 'push-redirected' } });
  expect(received).toHaveLength(1);
});

test('a notice about a muted session is not pushed', async () => {
  const { received, push } = await webhook();
  const [muted, heard] = [session({ id: 'muted' }), session({ id: 'heard' })];
  const hub = hubWith(push, [muted, heard]);
  hub.settings.alerts = { ...hub.settings.alerts, mutedSessions: [muted.uid] };
  for (const each of [muted, heard]) hub.emit('notice', { title: foreign(each.id), body: foreign(''), session: each });
  await soon(() => received.map(({ title }) => title)).toEqual(['heard']);
});
