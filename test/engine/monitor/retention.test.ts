import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DAY, HOUR, iso } from '../../../src/core/time.ts';
import { lockOf } from '../../support/codex-holder.ts';
import { scratchHome } from '../../support/home.ts';

const CROWD = 2050;

function aged(session, age) {
  utimesSync(session.close().path, new Date(Date.now() - age), new Date(Date.now() - age));
  return session;
}

test.for(['claude', 'codex'])(
  'a closed %s session at a weekly limit is listed until a day after the reset',
  async (provider) => {
    const home = scratchHome();
    const limited = (ago, resetsIn) =>
      aged(
        home[provider]({ ago })
          .prompt()
          .hitLimit(Date.now() + resetsIn),
        ago,
      );
    const listed = [limited(3 * DAY, 2 * DAY), limited(6 * DAY, -20 * HOUR)];
    limited(6 * DAY, -28 * HOUR);
    aged(
      home[provider]({ ago: 2 * DAY })
        .prompt()
        .finish(),
      2 * DAY,
    );
    const { sessions, sources } = await home.status();
    expect(sessions.map(({ id, reason }) => [id, reason]).sort()).toEqual(
      listed.map(({ id }) => [id, 'limited']).sort(),
    );
    expect(sources.find((source) => source.provider === provider).usage[0].usedPercent).toBe(100);
  },
);

test('an old limit goes with its old fork, and is over once that has carried the work on', async () => {
  const home = scratchHome();
  const original = home.codex({ ago: 3 * DAY }).prompt();
  aged(original.hitLimit(Date.now() + DAY), 3 * DAY);
  const meta = { forked_from_id: original.id, timestamp: iso(Date.now() - 2 * DAY) };
  const fork = aged(home.codex({ ago: 2 * DAY, meta }), 2 * DAY);
  expect((await home.status()).sessions).toMatchObject([{ id: fork.id, reason: 'limited' }]);
  aged(fork.prompt().finish(), 2 * DAY);
  expect((await home.status()).sessions).toEqual([]);
});

test('thousands of headless runs push no limited session out', async () => {
  const home = scratchHome();
  const { id } = aged(
    home
      .claude({ ago: HOUR })
      .prompt()
      .hitLimit(Date.now() + HOUR),
    HOUR,
  );
  for (let run = 0; run < CROWD; run++) home.claude({ headless: true }).prompt().finish().close();
  const { sessions, problems } = await home.status();
  expect(sessions.find((row) => row.id === id)?.reason).toBe('limited');
  expect(problems).toMatchObject([{ code: 'too-many-sessions' }]);
});

test.runIf(process.platform === 'linux')('nor do thousands of stale locks', async () => {
  const home = scratchHome();
  const { id } = home
    .codex({ ago: HOUR })
    .prompt()
    .hitLimit(Date.now() + HOUR);
  for (let lock = 0; lock < CROWD; lock++) home.write(lockOf(home, { id: `stale-${lock}` }), '');
  expect(await home.status()).toMatchObject({ sessions: [{ id, reason: 'limited' }], problems: [] });
});
