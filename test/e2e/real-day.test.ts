import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SCREENS } from '../live/rig/clis.ts';
import { lagging } from '../live/rig/model.ts';
import { held, openRig, eventually as slowly } from '../live/rig/rig.ts';
import { openTerminal } from '../live/rig/terminal.ts';
import { coloursOf, movePointer, trayIcon } from './desktop.ts';
import { launch, leaveList, rowOf, titlesIn } from './launch.ts';
import { showsWhole, takePictures } from './pictures.ts';

/** `npm run screenshots` sets this, so that the manual's pictures are of real sessions. */
const { PICTURES } = process.env;
const REPLY =
  'There are two ways to fix it: lock the cart, or make the charge idempotent.\n\nThe second needs a migration. Which one do you prefer?';

/** A repository with three checkouts, which both CLIs trust. */
async function checkouts(rig) {
  const folders = ['shop', 'payments', 'search'].map((name) => join(rig.home, name));
  const git = (...args) =>
    rig.run('git', '-C', folders[0], '-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', ...args);
  mkdirSync(folders[0]);
  await git('init', '--initial-branch=main');
  await git('commit', '--allow-empty', '-m', 'Start');
  for (const folder of folders.slice(1)) await git('worktree', 'add', folder);
  const claudeState = join(rig.home, '.claude.json');
  const projects = Object.fromEntries(folders.map((folder) => [folder, { hasTrustDialogAccepted: true }]));
  writeFileSync(claudeState, JSON.stringify({ ...JSON.parse(readFileSync(claudeState, 'utf8')), projects }));
  for (const folder of folders)
    appendFileSync(
      join(rig.home, '.codex', 'config.toml'),
      `\nprojects.${JSON.stringify(folder)}.trust_level = "trusted"`,
    );
  return folders;
}

test('ten real sessions in three worktrees, beside a script that keeps failing', { timeout: 400_000 }, async () => {
  movePointer({ x: 20, y: 400, width: 0, height: 0 });
  const rig = await openRig();
  const [shop, payments, search] = await checkouts(rig);
  await rig.island('plugin', 'install');
  await rig.island('config', 'set', 'island', 'on');
  const env = { ...rig.env, AGENT_ISLAND_HOME: join(rig.home, '.config', 'agent-island') };
  const app = await launch({ path: rig.home, env }, { switches: PICTURES ? ['--force-device-scale-factor=2'] : [] });
  await showsWhole(app);
  const page = await app.openPopover();

  async function start(provider, folder, title, ...replies) {
    const tmux = (command, ...args) => rig.tmux(command, ...(command === 'new-session' ? ['-c', folder] : []), ...args);
    const terminal = await openTerminal(
      tmux,
      provider,
      provider === 'claude' ? `${SCREENS.claude.flags} --name '${title}'` : '',
    );
    if (provider === 'codex') await terminal.submit(`/rename ${title}`);
    rig.model.script(`Please: ${title}`, ...replies);
    await terminal.submit(`Please: ${title}`);
    await slowly(async () => expect(await rowOf(page, title).count(), await terminal.screen()).toBe(1));
    return terminal;
  }
  const asks = async (provider, folder, title, command) => {
    const terminal = await start(provider, folder, title, lagging({ ask: command }));
    await rowOf(page, title).getByText('Needs approval').waitFor();
    return terminal;
  };

  const publishing = await asks('claude', payments, 'Upgrade the payment SDK', 'npm publish --access public');
  await asks('codex', search, 'Move search to the new index', './reindex --all');
  await start('claude', shop, 'Fix the checkout race', { say: REPLY });
  await start('claude', search, 'Rewrite the search guide', held());
  await page.getByText('Which one do you prefer?').waitFor();
  await page.getByRole('button', { name: 'Allow' }).waitFor();
  if (PICTURES) await takePictures(app, page, PICTURES);

  const later = ['Tax', 'Refunds', 'Coupons', 'Receipts', 'Stock', 'Returns'];
  for (const [index, title] of later.entries())
    await asks(index % 2 ? 'codex' : 'claude', [shop, payments, search][index % 3], title, `touch ${title}`);
  for (let run = 0; run < 3; run++) {
    const prompt = `Lint part ${run}`;
    rig.model.script(prompt, held());
    const script = rig.run('claude', '-p', prompt);
    await slowly(async () => expect((await rig.island('status', '--json')).stdout).toContain(prompt));
    script.kill('SIGKILL');
    await script;
  }

  const order = [
    'Upgrade the payment SDK',
    'Move search to the new index',
    ...later,
    'Fix the checkout race',
    '3 headless runs',
  ];
  await slowly(async () => expect(await titlesIn(page, 'Needs you')).toEqual(order));
  expect(await rowOf(page, 'Refunds').locator('.row-place').getAttribute('title')).toBe('shop · payments');
  if (!PICTURES) expect(coloursOf(trayIcon())).toEqual(['amber']);

  const row = rowOf(page, 'Upgrade the payment SDK');
  await row.getByRole('button', { name: 'Show the request' }).click();
  await row.getByRole('button', { name: 'Deny' }).click();
  await publishing.see('The basket adds up now.');
  await leaveList(page);
  await slowly(async () => expect((await titlesIn(page, 'Needs you'))[0]).toBe(order[1]));
});
