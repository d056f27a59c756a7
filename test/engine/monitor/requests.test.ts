import { expect, test } from 'vitest';
import { iso } from '../../../src/core/time.ts';
import { Requests } from '../../../src/engine/monitor/requests.ts';
import { session } from '../../support/sessions.ts';

test.for([
  ['before', -1000, 'read'],
  ['after', 1000, undefined],
])('when a row moves on to a wait that began %s its request was read', async ([, offset, shown]) => {
  const reader = { requestOf: async () => ({ id: 'read' }) };
  const provider = { answers: async () => ({ openRequests: () => reader }) };
  const requests = new Requests(provider, { host: null }, () => {});
  const shownAt = (key, since) =>
    requests.addTo(session({ reason: 'question', key, since: iso(since) }), { subagents: [] }).request?.id;
  shownAt('first', Date.now() - 5000);
  await requests.settled();
  expect(shownAt('second', Date.now() + offset)).toBe(shown);
});
