import { expect, onTestFinished, test, vi } from 'vitest';
import { MINUTE, SECOND } from '../../../src/core/time.ts';
import { stepToNext } from '../../../src/engine/jump/next-session.ts';
import { scratchHome } from '../../support/home.ts';
import { session } from '../../support/sessions.ts';

async function idsAt(sessions, times) {
  vi.stubEnv('AGENT_ISLAND_HOME', scratchHome().data);
  onTestFinished(() => void vi.unstubAllEnvs());
  const ids = [];
  for (const time of times) ids.push((await stepToNext(sessions, MINUTE + time))?.id);
  return ids.join('');
}

const [a, b] = ['a', 'b'].map((id) => session({ id, reason: 'approval' }));
const others = [
  session({ id: 'x', reason: 'done', open: false }),
  session({ id: 'y', surface: 'headless' }),
  session({ id: 'c' }),
];

test('goes round what needs the user, and starts afresh after a pause', async () => {
  expect(await idsAt([a, b, ...others], [0, SECOND, 2 * SECOND, 2 * MINUTE])).toBe('abaa');
});

test('with nothing else waiting, goes on to an open session that has a terminal', async () => {
  expect(await idsAt([a, ...others], [0, SECOND, 2 * SECOND])).toBe('aca');
});
