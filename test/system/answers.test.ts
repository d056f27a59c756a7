import { expect, test } from 'vitest';
import { openAsking } from '../live/answering.ts';
import { scratchHome } from '../support/home.ts';
import { sshdFor } from './support/network.ts';
import { soon } from './support/soon.ts';

test('a real Claude Code on a host is answered through ssh, with its reason word for word', async () => {
  const there = await openAsking('claude');
  const here = scratchHome();
  await sshdFor(here, { build: there.home });
  await here.run(['host', 'add', 'build']);
  const watch = await here.watch();
  await there.prompt({ ask: 'touch denied' }, { ask: 'touch allowed' });
  const request = await there.request();
  const { id } = there.row();
  await soon(() => watch.row({ id })?.request).toEqual(request);

  const reason = `Don't; $(touch injected) 订单`;
  const deny = () => here.run(['answer', id, '--request', request.id, '--deny', '--message', reason]);
  expect(await deny()).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Denied/) });
  await there.told(reason);
  await there.request({ text: 'touch allowed', answerable: true });
  expect(await deny()).toMatchObject({ code: 1, stderr: expect.stringContaining('Nothing was sent') });
  expect((await here.run(['answer', id, '--allow'])).stdout).toMatch(/^Allowed:.*touch allowed/s);
  await there.settled();
  expect(['denied', 'allowed'].filter(there.has)).toEqual(['allowed']);
});
