import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MadeUpClaude } from '../../src/engine/providers/claude/made-up.ts';
import { openRig } from '../live/rig/rig.ts';
import { scratchHome } from '../support/home.ts';
import { ntfyFor, sshdFor } from '../system/support/network.ts';
import { soon } from '../system/support/soon.ts';

import { expectAccessible, launch, rowOf, working } from './launch.ts';

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

test("a real CLI's approval on a host shows in the tray and reaches the phone once, through a crash of both servers", async () => {
  const rig = await openRig();
  const home = scratchHome();
  const [sshd, ntfy] = [await sshdFor(home, { build: rig.home }), await ntfyFor(home)];
  const terminal = await rig.open('claude');
  home.settings({ hosts: [{ name: 'build' }], push: { ...ntfy.push, awayAfterSeconds: 1 } });
  const app = await launch(home);
  const popover = await app.openPopover();
  await rowOf(popover, '@build').waitFor();

  rig.model.script('Mark it', { ask: 'touch marked' });
  await terminal.submit('Mark it');
  await soon(() => app.traced('icon-set').at(-1)).toBe('claude=your-turn');
  const pushed = 'Needs approval | Claude Code · web shop';
  await soon(ntfy.texts).toEqual([pushed]);

  await Promise.all([sshd.kill(), ntfy.kill()]);
  const lost = popover.getByRole('region', { name: 'build is disconnected' });
  await lost.getByRole('listitem').getByText('web shop').last().waitFor();
  expect(await popover.locator('.provider').first().textContent()).toContain('1 disconnected');
  expect(await popover.locator('.provider .mark-dot').count()).toBe(1);
  await expectAccessible(app, popover, 'a lost link');
  await Promise.all([sshd.start(), ntfy.start()]);
  await rowOf(popover, 'Needs approval').waitFor();
  expect(await lost.count()).toBe(0);

  // One more piece of news shows that no repeat was on its way.
  working(home).ask('Which one?');
  await soon(ntfy.texts).toEqual([pushed, 'Has a question | Claude Code · shop-api']);
  expect(app.traced('alert-shown')).toHaveLength(2);
});

test('Hosts adds, mends and removes a host, and says why one is disconnected', async () => {
  const [home, there] = [scratchHome(), scratchHome()];
  const sshd = await sshdFor(home, { build: there.path });
  working(there);
  const app = await launch(home);
  const page = await app.openSettings('Hosts');
  const rowFor = (name) => page.locator('.field', { has: page.getByText(name, { exact: true }) });

  await type(page, 'Host to add', 'ssh build');
  expect(await page.getByRole('alert').textContent()).toContain('must be a name that ssh takes');
  await type(page, 'Host to add', 'build');
  await rowFor('build').getByText('Connected · 1 session').waitFor();
  await type(page, 'Host to add', 'refused-key');
  await rowFor('refused-key').getByText('It refused your key').waitFor();
  await expectAccessible(app, page, 'Hosts');

  await type(page, 'Command on build', `${sshd.command}-next`);
  await rowFor('build').getByText('was not found there').waitFor();
  copyFileSync(sshd.command, `${sshd.command}-next`);
  await page.getByRole('button', { name: 'Try build again' }).click();
  await rowFor('build').getByText('Connected · 1 session').waitFor({ timeout: 20_000 });

  await page.getByRole('button', { name: 'Remove refused-key' }).click();
  await page.getByRole('switch', { name: 'Follow running distributions' }).click();
  await soon(app.saved).toMatchObject({ hosts: [{ name: 'build' }], wsl: false });
});

test('Phone sends a test, and says why one fails', async () => {
  const home = scratchHome();
  const ntfy = await ntfyFor(home);
  const app = await launch(home);
  const page = await app.openSettings('Phone');
  const sendTest = () => page.getByRole('button', { name: 'Send a test' }).click();

  // The click is what leaves the field, so the test must wait for the address to be saved.
  await page.getByLabel('Address').fill(ntfy.url);
  await sendTest();
  expect(await page.getByRole('alert').textContent()).toContain('the token is missing or refused');
  await expectAccessible(app, page, 'Phone');
  await page.getByLabel('Token').fill(ntfy.token);
  await sendTest();
  await page.getByRole('status').getByText('Sent.').waitFor();
  expect(await ntfy.received()).toMatchObject([{ title: 'Agent Island' }]);

  await page.getByLabel('Address').fill('ntfy topic');
  expect(await page.getByText('Sent.').count()).toBe(0);
  await sendTest();
  await page.getByText('Nothing was sent').waitFor();
  expect(await ntfy.received()).toHaveLength(1);
});

test('the app finds a folder that only the login shell names', async () => {
  const home = scratchHome({ SHELL: '/bin/bash' });
  home.write('.bash_profile', 'export CLAUDE_CONFIG_DIR=$HOME/work');
  new MadeUpClaude(join(home.path, 'work'), { title: 'From the shell', pid: process.pid }).prompt().close();
  const app = await launch(home);
  await rowOf(await app.openPopover(), 'From the shell').waitFor();
  expect(app.traced('icon-set').at(-1)).toBe('claude=working');
});
