import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { DEFAULT_MESSAGE } from '../../src/core/auto-resume/trigger.ts';
import { ANSWER, held, openRig, eventually as slowly } from '../live/rig/rig.ts';
import { CLAUDE_AND_CODEX } from '../support/sessions.ts';
import { coloursOf, takeNotifications, trayIcon } from './desktop.ts';
import { eventually, launch } from './launch.ts';

/** Longer than the scheduler's tick and the space between two runs, so that a second one would show. */
const AFTERTHOUGHT = 7000;

/** The app stays on the desktop, and the CLI that it finds first enters the rig's network. */
async function launchBeside(rig, provider) {
  const cli = (await rig.run('which', provider)).stdout;
  const { escapedCommand } = await rig.run(cli, '--version');
  mkdirSync(join(rig.home, 'bin'));
  const script = `#!/bin/sh\nexec ${escapedCommand.replace(/--version$/, '"$@"')}\n`;
  writeFileSync(join(rig.home, 'bin', provider), script, { mode: 0o755 });
  return launch({ path: rig.home, env: { ...rig.env, AGENT_ISLAND_HOME: join(rig.home, 'data') } });
}

test.for(CLAUDE_AND_CODEX)(
  'the real %s moves the icon and the popover through working and your turn',
  async (provider) => {
    const rig = await openRig();
    const app = await launchBeside(rig, provider);
    const terminal = await rig.open(provider);
    const page = await app.openPopover();
    const reasonIn = (group) => page.getByRole('region', { name: group }).locator('.row-reason').allTextContents();
    await eventually(() => coloursOf(trayIcon())).toEqual([]);

    const answer = held();
    rig.model.script('Add up the basket', answer);
    await terminal.submit('Add up the basket');
    await eventually(() => coloursOf(trayIcon())).toEqual(['blue']);
    await eventually(() => reasonIn('Working')).toEqual(['Thinking']);

    answer.send();
    await terminal.see(ANSWER);
    await eventually(() => coloursOf(trayIcon())).toEqual(['green']);
    await eventually(() => reasonIn('Needs you')).toEqual(['Your turn']);
  },
);

test.for(CLAUDE_AND_CODEX)(
  'a click on “Resume at” leads to exactly one resumed turn of the real %s',
  async (provider) => {
    const rig = await openRig();
    const app = await launchBeside(rig, provider);
    const page = await app.openPopover();
    const terminal = await rig.open(provider);
    rig.model.script('Start the job', { say: 'Under way.' });
    await terminal.submit('Start the job');
    await terminal.see('Under way.');

    // A reset on the minute is given another minute, in case its seconds were cut off.
    if (rig.model.limitFor(18) % 60_000 === 0) rig.model.limitFor(20);
    await terminal.submit('Do the rest');
    await terminal.see(/hit your .*limit/);
    await page.getByRole('button', { name: 'Resume at the reset' }).dblclick();
    await page.getByRole('button', { name: 'Cancel' }).waitFor();
    // Claude Code is resumed closed, and Codex open.
    if (provider === 'claude') await terminal.exit();

    const told = [];
    await slowly(() => {
      told.push(...takeNotifications().map(({ body }) => body));
      expect(told.join('\n')).toMatch(/Resumed: ran .*handed back control/);
    }, 60_000);
    await delay(AFTERTHOUGHT);
    const resumed = rig.model.requests.filter(({ said }) => said.some((text) => text.trim() === DEFAULT_MESSAGE));
    expect(resumed).toMatchObject([{ limited: false }]);
    expect(resumed[0].said.join()).toContain('Start the job');

    const settings = await app.openSettings('Auto-resume');
    await eventually(() => settings.getByRole('list', { name: 'History' }).getByRole('listitem').count()).toBe(1);
  },
);
