import { expect, test } from 'vitest';
import { countPhrases } from '../../../src/cli/views/status-marks.ts';
import { HOUR, MINUTE } from '../../../src/core/time.ts';
import { scratchHome } from '../../support/home.ts';

const open = (home, title, fields = {}) => home.claude({ pid: process.pid, ago: MINUTE, title, ...fields }).prompt();

test('each format says what the tray does, before and after a stop is seen', async () => {
  const home = scratchHome();
  open(home, 'Stopped').fail('Overloaded');
  open(home, 'A <b> & c').askToRun('ls');
  open(home, 'Busy');
  const bar = async (format) => (await home.run(['status', '--format', format])).stdout;
  expect(await bar('line')).toBe('▲ 1 stalled  ◆ 1 request  ● 1 working\n');
  expect(JSON.parse(await bar('waybar')).class).toBe('stalled');

  expect((await home.run(['dismiss'])).stdout).toBe('Dismissed “Stopped”.\n');
  expect(await bar('tmux')).toBe(
    '#[fg=colour231,bg=colour166] ◆ 1 request #[default] #[fg=colour231,bg=colour32] ● 1 working #[default]\n',
  );
  expect(JSON.parse(await bar('waybar'))).toMatchObject({
    class: 'your-turn',
    tooltip: expect.stringContaining('A &#60;b&#62; &#38; c'),
  });
  const { providers, tray } = await home.status();
  expect([providers.claude, tray.state, tray.count]).toEqual(['stalled', 'your-turn', 1]);
  expect((await home.run(['status'])).stdout).toMatch(/^Claude Code ◆ your turn\n/);
});

test.for([
  [['--format', 'xml'], 'line, tmux, waybar'],
  [['--format', 'line', '--json'], 'cannot be used with'],
])('refuses %j', async ([args, cause]) => {
  expect(await scratchHome().run(['status', ...args])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(cause),
  });
});

test('the list folds headless runs, tells branches apart and gives a reset once', async () => {
  const home = scratchHome({ TZ: 'UTC' });
  for (const _ of [1, 2, 3]) home.claude({ headless: true, ago: MINUTE }).prompt().fail('Overloaded');
  open(home, 'Same', { branch: 'one' }).finish();
  open(home, 'Same', { branch: 'two' }).hitLimit(Date.now() + HOUR);
  const { stdout } = await home.run(['status']);
  expect(stdout).toMatch(/3 headless runs .*\n {2}3 runs failed/);
  expect(stdout).toMatch(/Same +shop-api · one\n {2}That is all\./);
  expect(stdout).toMatch(/Usage limit +1 min +Same +shop-api · two\n {2}resets \d\d:\d\d\n/);
  expect((await home.status()).sessions).toHaveLength(5);
});

test('dismiss takes a name or all, and never a request', async () => {
  const home = scratchHome();
  open(home, 'Asking').askToRun('ls');
  for (const branch of ['one', 'two', 'three']) open(home, 'Done', { branch }).finish();
  const dismiss = (...args) => home.run(['dismiss', ...args]);
  expect(await dismiss('asking')).toMatchObject({ code: 1, stderr: expect.stringContaining('cannot be dismissed') });
  expect((await dismiss('done')).stderr).toContain('matches 3 sessions');
  expect((await dismiss('two')).stdout).toBe('Dismissed “Done”.\n');
  expect((await dismiss('--all')).stdout).toBe('Dismissed 2 sessions.\n');
  expect(await dismiss()).toMatchObject({ code: 0, stdout: 'Nothing to dismiss.\n' });
  expect((await home.status()).sessions.filter((row) => row.needsYou).map((row) => row.title)).toEqual(['Asking']);
});

test("statusline --wrap shows the user's own line, and still feeds the gauges", async () => {
  const home = scratchHome();
  const own = home.write(
    'own line.cjs',
    "process.stdin.on('data', (d) => console.log(JSON.parse(d).model)); process.exitCode = 4",
  );
  const five_hour = { used_percentage: 12, resets_at: Math.round(Date.now() / 1000) + 3600 };
  const input = JSON.stringify({ model: '模型', rate_limits: { five_hour } });
  const result = await home.run(['statusline', '--wrap', `"${process.execPath}" "${own}"`], { input });
  expect(result).toEqual({ code: 4, stdout: '模型\n', stderr: '' });
  expect((await home.status()).sources[0].usage).toMatchObject([{ usedPercent: 12 }]);
});

test('no two counts share a mark', () => {
  const counts = {
    stops: 1,
    requests: 1,
    results: 1,
    needYou: 4,
    working: 1,
    failedRuns: 1,
    willResume: 1,
    disconnected: 1,
    listed: 7,
  };
  expect(new Set(countPhrases(counts).map(({ text }) => text[0])).size).toBe(8);
});
