import { expect, test } from 'vitest';
import { HOUR } from '../../src/core/time.ts';
import { DATE, historyHome, time } from '../support/history.ts';
import { scratchHome } from '../support/home.ts';

async function json(home, ...args) {
  const { code, stdout, stderr } = await home.run(['report', '--json', ...args]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return JSON.parse(stdout);
}

test('an empty home gives an empty day', async () => {
  const home = scratchHome();
  expect((await home.run(['report'])).stdout).toMatch(/^Today, .*\nNo session ran\.\n$/);
  const none = { input: 0, output: 0, cacheWrite: 0, cacheRead: 0 };
  expect(await json(home)).toMatchObject({ tokens: { claude: none, codex: none }, lanes: [], problems: [] });
});

test('the timeline is drawn, and no title can steer the terminal', async () => {
  const home = historyHome({ TZ: 'UTC' });
  const session = home.turn(home.claude({ title: 'Fix \x1b[31mthe 完成 cart' }), '09:00', '09:30');
  home.at('10:00');
  session.prompt().hitLimit(time('11:00'));
  home.turn(session, '11:30', '12:00');
  const { stdout } = await home.run(['report', '--until', DATE]);
  expect(stdout).toContain('Agent time 1 h   Waiting for you 30 min   Lost to limits and errors 1 h 30 min');
  expect(stdout).toMatch(/^Fix the 完成 cart +█+░+L▒+>█+·+ +1 h$/m);
  expect(stdout).toContain(
    'Worked 1 h. It hit a usage limit at 10:00 and resumed at 11:30. It handed back to you at 12:00.',
  );
  expect(stdout).toMatch(/\$0\.14 at API prices/);
  expect((await home.run(['report', '--until', DATE, '--days', '30'])).stdout).toMatch(
    /^Tue Jun 10 ·{9}▄▒▄·{12} +1 h /m,
  );
  expect(await json(home, '--until', DATE)).toMatchObject({
    time: { agentSeconds: 3600, waitingSeconds: 1800, lostSeconds: 5400 },
    lanes: [{ marks: [{ at: `${DATE}T10:00:00.000Z`, resetsAt: `${DATE}T11:00:00.000Z` }, { kind: 'resumed' }] }],
  });
});

test('an approval that is pending now has been waiting since it was asked for', async () => {
  const home = scratchHome();
  home
    .claude({ pid: process.pid, ago: 2 * HOUR })
    .prompt()
    .askToRun('npm publish');
  const { time, story } = await json(home, '--days', '2');
  expect(time.waitingSeconds).toBeGreaterThanOrEqual(7200);
  expect(story.episodes).toMatchObject([{ outcome: 'asking' }]);
});

test('days follow the local zone, with one cache for all zones', async () => {
  const home = historyHome({ TZ: 'UTC' });
  home.turn(home.codex(), '20:00', '20:10');
  const busyDay = async (TZ) => {
    home.env.TZ = TZ;
    return (await json(home, '--until', '2025-06-12', '--days', '4')).days.find(({ tokens }) => tokens.output > 0).date;
  };
  expect([await busyDay('Asia/Tokyo'), await busyDay('America/Denver')]).toEqual(['2025-06-11', '2025-06-10']);
});

test('a history large enough for several threads is counted once', async () => {
  const home = historyHome();
  const padding = { type: 'attachment', text: 'x'.repeat(9 * 1024 * 1024) };
  for (let index = 0; index < 8; index++) home.turn(home.claude().write(padding), '09:00', '09:10');
  const first = await json(home, '--until', DATE, '--days', '2');
  expect(first.tokens.claude.output).toBe(8 * 1400);
  expect((await json(home, '--until', DATE, '--days', '2')).tokens).toEqual(first.tokens);
});

test.for([
  ['--days', '0'],
  ['--days', '1.5'],
  ['--days', '99999'],
  ['--until', '2025-02-30'],
  ['--until', '2999-01-01'],
  ['--until', 'yesterday'],
])('%s %s is refused with what to give instead', async (args) => {
  expect(await scratchHome().run(['report', ...args])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Give a'),
  });
});

test('a day that an open session lost is the same in a long report and in a short one', async () => {
  const home = scratchHome();
  const day = 86_400_000;
  home
    .claude({ pid: process.pid, ago: 4 * day })
    .prompt()
    .hitLimit(Date.now() - 4 * day + 600_000);
  const lostIn = async (days) =>
    JSON.parse((await home.run(['report', '--days', days, '--json'])).stdout).time.lostSeconds;
  expect([await lostIn('7'), await lostIn('30')]).toEqual([86_400, 86_400]);
});
