import { EventEmitter } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { applySeen } from '../../../src/core/alerts/attention.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { HOUR, iso } from '../../../src/core/time.ts';
import warnOfPace from '../../../src/engine/alerts/pace-warning.ts';
import { dataFolder } from '../../../src/engine/store/data-folder.ts';
import { markSeen, markUnseen, seenMarks } from '../../../src/engine/store/seen-file.ts';
import { scratchHome } from '../../support/home.ts';
import { session } from '../../support/sessions.ts';

beforeEach(() => {
  vi.stubEnv('AGENT_ISLAND_HOME', scratchHome().env.AGENT_ISLAND_HOME);
  mkdirSync(dataFolder(), { recursive: true });
  return () => void vi.unstubAllEnvs();
});

const unseenOf = (sessions) => sessions.filter((row) => applySeen(row, seenMarks()).needsYou).map(({ id }) => id);

test('marks of the first release hold, many are added at once, and an undo takes back only its own', async () => {
  const [old, ...fresh] = Array.from({ length: 2001 }, (_, id) => session({ id: String(id), reason: 'done' }));
  writeFileSync(join(dataFolder(), 'seen.json'), JSON.stringify({ version: 1, entries: { [old.uid]: 'done turn-1' } }));
  expect(unseenOf([old, fresh[0]])).toEqual(['1']);
  await markSeen(...fresh);
  expect(unseenOf([old, ...fresh])).toEqual([]);
  await markUnseen(fresh[0], { ...fresh[1], key: 'an earlier turn' });
  expect(unseenOf([old, ...fresh])).toEqual(['1']);
});

test('a window that will run out is warned of once, also across a restart', async () => {
  const [notices, writes] = [[], []];
  const hub = Object.assign(new EventEmitter(), {
    settings: DEFAULT_SETTINGS,
    notify: (notice) => notices.push(notice.body.usedPercent),
    inBackground: (work) => writes.push(work),
  });
  const report = (usedPercent) => {
    const usage = [
      { window: 'five-hour', minutes: 300, usedPercent, resetsAt: iso(Date.now() + 3 * HOUR), at: iso(Date.now()) },
    ];
    hub.snapshot = { sources: [{ id: 'a', provider: 'codex', account: null, usage }] };
    hub.emit('snapshot');
  };
  const stop = warnOfPace(hub);
  for (const used of [30, 70, 80]) report(used);
  stop();
  await Promise.all(writes);
  warnOfPace(hub);
  report(90);
  expect(notices).toEqual([70]);
});
