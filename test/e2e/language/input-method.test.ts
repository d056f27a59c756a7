import { expect, test } from 'vitest';
import { CHANNELS } from '../../../src/ui/ipc/bridge.ts';
import { eventually, launch, rowOf } from '../launch.ts';
import { resumableHome } from '../resumable.ts';
import { button, openWindow, REQUESTS, sendRows } from './scene.ts';

const CONTROL = 2;
/** What an input method takes for itself, to pick, page through, accept or drop a candidate. */
const KEYS = [
  ...['Enter', 'Escape', 'ArrowDown', 'ArrowUp', 'ArrowLeft', 'ArrowRight', 'Delete', '1'].map((key) => ({ key })),
  ...['y', 'n', '1', ',', 'z'].map((key) => ({ key, modifiers: CONTROL })),
];

/** From now on, what the page asks of the app is noted and not done. Returns a reader of that. */
async function holdIntents(app, page) {
  await app.inMain(
    ({ webContents }, { channel, url }) => {
      globalThis.intents = [];
      const { ipc } = webContents.getAllWebContents().find((each) => each.getURL() === url);
      ipc.removeHandler(channel);
      ipc.handle(channel, (_event, { type }) => {
        globalThis.intents.push(type);
        return { ok: false, message: '', cause: { code: 'intent-refused' } };
      });
    },
    { channel: CHANNELS.intent, url: page.url() },
  );
  return async (): Promise<string[]> => {
    // Intents arrive in order, so this one is answered after all that came before.
    await page.evaluate(() => window.bridge.send({ type: 'barrier' }));
    const types = await app.inMain(() => globalThis.intents.splice(0));
    return types.filter((type) => !/^(barrier|fit|preview-trigger)$/.test(type));
  };
}

/** Composes in a field with Chromium's own input method interface. Returns the step that accepts the candidate. */
async function compose(field) {
  const debug = await field.page().context().newCDPSession(field.page());
  await field.focus();
  await debug.send('Input.imeSetComposition', { text: 'dingdan', selectionStart: 7, selectionEnd: 7 });
  for (const key of KEYS)
    await debug.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', windowsVirtualKeyCode: 229, ...key });
  const { html, ...state } = await field.evaluate((input) => ({
    html: input.outerHTML,
    hasFocus: input === document.activeElement,
    value: input.value,
  }));
  expect(state, html).toEqual({ hasFocus: true, value: expect.stringContaining('dingdan') });
  return () => debug.send('Input.insertText', { text: '订单' });
}

test('in the popover, composing neither filters, answers, sends nor closes', async () => {
  const home = resumableHome();
  for (const title of ['订单', 'Migrate']) home.open(title).finish();
  const app = await launch(home);
  const page = await app.openPopover();
  const titles = () => page.locator('.row-title').allTextContents();
  await eventually(titles).toHaveLength(2);
  const intents = await holdIntents(app, page);

  const accept = await compose(page.getByLabel('Filter sessions'));
  expect([await intents(), (await titles()).length]).toEqual([[], 2]);
  await accept();
  await eventually(titles).toEqual(['订单']);
  await button(page, 'Clear the filter').click();

  await rowOf(page, 'Migrate').hover();
  await button(rowOf(page, 'Migrate'), 'Reply…').click();
  async function expectSentOnlyAfterwards(field, intent) {
    await intents();
    await (await compose(field))();
    expect([await intents(), await field.inputValue()]).toEqual([[], '订单']);
    // A request takes no answer for half a second after it has moved.
    await eventually(async () => {
      await field.press('Enter');
      return intents();
    }).toEqual([intent]);
  }
  await expectSentOnlyAfterwards(page.getByLabel('Your reply'), 'send-message');

  for (const request of [REQUESTS.command, REQUESTS.question]) {
    await sendRows(app, [{ ...request, title: request.id }]);
    const row = rowOf(page, request.id);
    await row.waitFor();
    if ((await row.getAttribute('data-open')) !== 'true') await row.locator('.row-toggle').click();
    await row.locator('[data-key=y], [data-key="1"]').click({ trial: true });
    await expectSentOnlyAfterwards(row.getByRole('textbox'), 'answer');
  }
});

test('in the settings, composing neither searches, picks nor saves', async () => {
  const home = resumableHome();
  for (const title of ['订单', 'Migrate']) home.open(title).finish();
  const app = await launch(home);
  const page = await openWindow(app, 'settings');
  await button(page, 'Auto-resume').click();
  await button(page, 'New trigger…').click();
  const offered = () => page.getByRole('list', { name: 'Sessions' }).locator('strong').allTextContents();
  await eventually(offered).toHaveLength(2);
  const accept = await compose(page.getByRole('searchbox'));
  expect(await offered()).toHaveLength(2);
  await accept();
  await eventually(offered).toEqual(['订单']);
  await page.keyboard.press('Enter');
  await page.getByRole('textbox', { name: 'Message' }).waitFor();

  let fields = 0;
  const tabs = await page.getByRole('navigation').getByRole('button').all();
  for (const tab of tabs) await tab.click();
  const intents = await holdIntents(app, page);
  for (const tab of tabs) {
    await tab.click();
    for (const field of await page.locator('main:visible :is(.text-input:not([type=password]):enabled)').all()) {
      // Leaving the last field saved it.
      await field.focus();
      await intents();
      await (await compose(field))();
      expect(await intents()).toEqual([]);
      fields++;
    }
  }
  expect(fields).toBeGreaterThan(15);
});
