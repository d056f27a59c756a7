import { expect, test } from 'vitest';
import { eventually, expectAccessible, launch } from './launch.ts';
import { resumableHome } from './resumable.ts';

const press = (within, name) => within.getByRole('button', { name, exact: true }).click();
const cardOf = (page, name) => page.getByRole('listitem', { name });

test('a trigger is made from the picker, refused with a cause, edited, ordered, switched off and deleted', async () => {
  const home = resumableHome();
  const [labelled, archived] = [home.limited('Untitled'), home.limited('Shelved')];
  const store = '.config/Claude/claude-code-sessions/account/org';
  home.write(`${store}/local_a.json`, { cliSessionId: labelled.id, title: '订单 <b>sync</b>' });
  home.write(`${store}/local_b.json`, { cliSessionId: archived.id, isArchived: true });
  const other = home.limited('Migrate');
  await home.run(['trigger', 'add', other.id, '--after-reset']);
  const app = await launch(home);
  const page = await app.openSettings('Auto-resume');
  await cardOf(page, 'Migrate')
    .getByText(/Next run at \d/)
    .waitFor();

  await press(page, 'New trigger…');
  const offered = () => page.getByRole('list', { name: 'Sessions' }).locator('strong').allTextContents();
  await eventually(async () => (await offered()).sort()).toEqual(['Migrate', '订单 <b>sync</b>']);
  await expectAccessible(app, page, 'picker');
  await page.getByRole('searchbox').fill('ＳＹＮＣ 订');
  await eventually(offered).toEqual(['订单 <b>sync</b>']);
  await page.keyboard.press('Enter');

  await page.getByRole('radio', { name: 'Interval' }).click();
  await page.getByRole('textbox', { name: 'Every' }).fill('often');
  await page.getByText('The interval must be a number').waitFor();
  await expectAccessible(app, page, 'editor');
  await page.getByRole('textbox', { name: 'Every' }).fill('2,5');
  await page.getByRole('textbox', { name: 'Message' }).fill('Check "it"\n$HOME');
  for (const section of ['General', 'Auto-resume']) await press(page, section);
  await press(page, 'Add trigger');
  await cardOf(page, '订单')
    .getByText(/Every 2 hr? 30 min/)
    .waitFor();
  expect((await home.triggers())[1]).toMatchObject({ sessionId: labelled.id, message: 'Check "it"\n$HOME' });

  await press(cardOf(page, '订单'), 'Edit…');
  await page.getByRole('textbox', { name: 'Pause after' }).fill('2');
  await press(page, 'Save');
  await press(cardOf(page, '订单'), 'Move up');
  await eventually(home.triggers).toMatchObject([{ hours: 2.5, maxRuns: 2 }, { title: 'Migrate' }]);
  await cardOf(page, 'Migrate').getByRole('switch').click();
  await eventually(home.triggers).toMatchObject([{ enabled: true }, { enabled: false }]);

  await press(cardOf(page, '订单'), 'Delete…');
  await expectAccessible(app, page, 'list');
  await press(page, 'Delete');
  await eventually(home.triggers).toMatchObject([{ title: 'Migrate' }]);
});

test('nothing runs without approvals before the exact command is confirmed, and a new message asks again', async () => {
  const home = resumableHome();
  const { id } = home.open('Migrate').finish().exit();
  const app = await launch(home);
  const page = await app.openSettings('Auto-resume');
  await press(page, 'New trigger…');
  await page.getByRole('button', { name: 'Migrate' }).click();
  await page.getByRole('switch', { name: 'Run without approvals' }).click();
  await press(page, 'Add trigger…');
  const shown = await page.getByRole('group', { name: 'Confirmation' }).textContent();
  await expectAccessible(app, page, 'confirmation');
  expect(await home.triggers()).toEqual([]);
  await press(page, 'Allow without approvals');

  await press(page, 'Run now');
  await page.getByText(/Resumed: ran/).waitFor();
  expect(home.calls()).toMatchObject([{ args: expect.arrayContaining([id, 'bypassPermissions']) }]);
  expect(shown).toContain(`claude ${home.calls()[0].args.join(' ')}`);

  await press(page, 'Edit…');
  await page.getByRole('textbox', { name: 'Message' }).fill('Drop \u202eelbat');
  await press(page, 'Save…');
  await page.getByText('Message: Drop \\u202eelbat').waitFor();
  expect(await home.triggers()).toMatchObject([{ message: 'Continue where you left off.' }]);
});

test('a run is started, stopped, and kept in the history', async () => {
  const home = resumableHome({ FAKE_TURN: 'endless' });
  const { id } = home.open('Migrate', 'default').finish().exit();
  await home.run(['trigger', 'add', id, '--after-reset']);
  const app = await launch(home);
  const page = await app.openSettings('Auto-resume');
  await page.getByText('edits that need approval will be denied').waitFor();
  await page.getByRole('button', { name: 'Run now' }).dblclick();
  await page.getByText('Resumed: running').waitFor();
  await press(page, 'Stop the run');
  await page.getByText('stopped by you').waitFor();
  expect(home.calls()).toHaveLength(1);
  await eventually(() => {
    try {
      return process.kill(home.calls()[0].pid, 0);
    } catch {
      return false;
    }
  }).toBe(false);
  await expectAccessible(app, page, 'history');
});
