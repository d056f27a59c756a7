// Run by rows/answers.mjs. The rig of real CLIs and the app's driver both need the test runner around them.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { launchWithRig } from '../../test/e2e/answering.ts';
import { SCREENS } from '../../test/live/rig/clis.ts';
import { lagging } from '../../test/live/rig/model.ts';
import { eventually, held } from '../../test/live/rig/rig.ts';

const ROUNDS = 10;

/** The last moment at which the terminal was seen not to ask, so that the error counts against the app. */
async function whenAsked(terminal, provider): Promise<number> {
  let notYet = Date.now();
  for (;;) {
    const now = Date.now();
    if (SCREENS[provider].approval.test(await terminal.screen())) return notYet;
    notYet = now;
  }
}

function noteTimes() {
  const times = Object.assign(window, { shown: {}, clickedAt: 0 });
  new MutationObserver(() => {
    const text = document.querySelector('.request-text')?.firstChild?.textContent;
    if (text && document.querySelector('.request [data-key=y]'))
      requestAnimationFrame(() => (times.shown[text] ??= Date.now()));
  }).observe(document.body, { childList: true, subtree: true });
  document.addEventListener('click', () => Object.assign(times, { clickedAt: Date.now() }), true);
}

test.for(['claude', 'codex'])('%s', async (provider) => {
  const { rig, app } = await launchWithRig();
  await rig.island('plugin', 'install');
  const terminal = await rig.open(provider);
  const page = await app.openPopover();
  await page.evaluate(noteTimes);
  const [toScreen, toAgent] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const command = `touch round-${round}`;
    const reply = held(lagging({ ask: command }));
    rig.model.script(`Round ${round}.`, reply, { say: `Done with ${round}.` });
    await terminal.submit(`Round ${round}.`);
    // Both terminals hold a prompt back just after the user has typed, which would flatter the app.
    await delay(2000);
    const asking = whenAsked(terminal, provider);
    reply.send();
    const askedAt = await asking;
    await page.locator('.request').getByRole('button', { name: 'Allow' }).click();
    await terminal.see(`Done with ${round}.`);
    const { shown, clickedAt } = await page.evaluate(() => ({ shown: window.shown, clickedAt: window.clickedAt }));
    toScreen.push(shown[command] - askedAt);
    toAgent.push((await eventually(() => statSync(join(rig.project, `round-${round}`)))).mtimeMs - clickedAt);
  }
  expect([...toScreen, ...toAgent].every(Number.isFinite)).toBe(true);
  console.log(`measured ${JSON.stringify({ provider, toScreen, toAgent })}`);
});
