import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR, iso } from '../../src/core/time.ts';
import { MadeUpCodex } from '../../src/engine/providers/codex/made-up.ts';
import { scratchHome } from '../support/home.ts';

test('a second account has its own label, rows, gauge and reset, from the moment it is added', async () => {
  const home = scratchHome();
  const [soon, late] = [1, 3].map((hours) => Math.round(Date.now() / 1000) * 1000 + hours * HOUR);
  const own = home.codex().prompt().usage(20, soon).finish();
  // A copied folder repeats ids.
  new MadeUpCodex(join(home.path, '仕事'), { id: own.id }).prompt().usage(90, late).finish().close();
  const watch = await home.watch();
  const added = JSON.stringify([{ provider: 'codex', path: '~/仕事', label: 'Work' }]);
  expect((await home.run(['config', 'set', 'homes', added])).code).toBe(0);

  const latest = () => watch.snapshots.at(-1);
  await expect.poll(() => latest().sessions, { timeout: 15_000 }).toHaveLength(2);
  expect(new Set(latest().sessions.map(({ account }) => account))).toEqual(new Set([null, 'Work']));
  const gaugeOf = (account) =>
    latest().sources.find((each) => each.provider === 'codex' && each.account === account).usage[0];
  expect(gaugeOf(null)).toMatchObject({ usedPercent: 20, resetsAt: iso(soon) });
  expect(gaugeOf('Work')).toMatchObject({ usedPercent: 90, resetsAt: iso(late) });
  expect((await home.run(['status'])).stdout).toContain('shop-api · main · Work');
});
