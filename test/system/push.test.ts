import { expect, test } from 'vitest';
import { openRig } from '../live/rig/rig.ts';
import { scratchHome } from '../support/home.ts';
import { ntfyFor, sshdFor, startDaemon } from './support/network.ts';
import { soon } from './support/soon.ts';

test("a real CLI's approval on a host reaches the phone once, through a crash of sshd and of ntfy", async () => {
  const rig = await openRig();
  const here = scratchHome();
  const [sshd, ntfy] = [await sshdFor(here, { build: rig.home }), await ntfyFor(here)];
  const claude = await rig.open('claude');
  const codex = await rig.open('codex');
  here.settings({ hosts: [{ name: 'build' }], push: ntfy.push });
  // The daemon logs a host's problems, so a harmless one shows each time that the link is up.
  here.write(`${rig.home}/.config/agent-island/config.json`, { marker: true });
  const log = await startDaemon(here);
  const connections = () => log().split('marker is not a setting').length - 1;
  await soon(connections).toBe(1);

  rig.model.script('Mark it', { ask: 'touch marked' });
  await claude.submit('Mark it');
  const first = 'Needs approval | Claude Code · web shop';
  await soon(ntfy.texts).toEqual([first]);

  await Promise.all([sshd.kill(), ntfy.kill()]);
  rig.model.script('Stamp it', { ask: 'touch stamped' });
  await codex.submit('Stamp it');
  await codex.seeApproval();
  await sshd.start();
  await soon(connections).toBe(2);
  expect(log()).toContain('build: Disconnected');
  const watch = await here.watch();
  await soon(() => watch.snapshots.at(-1).providers).toMatchObject({ claude: 'your-turn', codex: 'your-turn' });
  await ntfy.start();
  const second = 'Needs approval | Codex · web shop';
  await soon(ntfy.texts).toEqual([first, second]);

  // One more piece of news shows that no repeat was on its way.
  here.claude({ pid: process.pid, cwd: '/srv/店' }).prompt().ask('Which one?');
  await soon(ntfy.texts).toEqual([first, second, 'Has a question | Claude Code · 店']);
  expect(log()).not.toMatch(/secret-topic|tk_/);
});

test('the test push arrives, and a failure names its cause and no secret', async () => {
  const home = scratchHome();
  const ntfy = await ntfyFor(home);
  const send = async (push) => {
    home.settings({ push });
    const { stdout, stderr } = await home.run(['push', 'test']);
    expect(stdout + stderr).not.toMatch(/secret-topic|tk_|127\.0/);
    return stdout + stderr;
  };
  expect(await send({})).toContain('No address is set');
  expect(await send({ ...ntfy.push, token: 'tk_wrong' })).toContain('the token is missing or refused');
  expect(await send({ ...ntfy.push, url: new URL(ntfy.url).origin })).toContain('with its topic');
  expect(await send(ntfy.push)).toBe('Sent a test push.\n');
  expect(await send({ url: ntfy.url.replace('//', '//dev:made%20up@') })).toBe('Sent a test push.\n');
  expect(await ntfy.received()).toMatchObject([{ title: 'Agent Island' }, { title: 'Agent Island' }]);
  await ntfy.kill();
  expect(await send(ntfy.push)).toContain('refused the connection');
});

test('a push that is refused is shown as a problem', async () => {
  const home = scratchHome();
  const ntfy = await ntfyFor(home);
  home.settings({ push: { url: ntfy.url } });
  const log = await startDaemon(home);
  home.claude({ pid: process.pid }).prompt().askToRun('npm publish');
  await soon(log).toContain('Phone: A push was not delivered: the token is missing or refused (HTTP 403)');
});
