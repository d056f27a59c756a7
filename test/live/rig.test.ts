import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLAUDE_AND_CODEX } from '../support/sessions.ts';
import { ANSWER, eventually, held, openRig } from './rig/rig.ts';

test.for(CLAUDE_AND_CODEX)('the rig takes %s through an approval, a subagent and a limit', async (provider) => {
  const rig = await openRig();
  const interfaces = await rig.run(process.execPath, '-p', 'Object.keys(os.networkInterfaces()).join()');
  expect(interfaces.stdout).toBe('lo');
  const terminal = await rig.open(provider);

  rig.model.script('Mark it', { ask: 'touch marked' });
  await terminal.submit('Mark it');
  await terminal.seeApproval();
  await terminal.approve();
  await terminal.see(ANSWER);
  expect(existsSync(join(rig.project, 'marked'))).toBe(true);

  const child = held();
  rig.model.script('Share it', { delegate: 'Count the stock' }, { say: 'Handed over.' });
  rig.model.script('Count the stock', child);
  await terminal.submit('Share it');
  await terminal.see('Handed over.');
  await eventually(() => expect(rig.model.requests.flatMap(({ said }) => said).join()).toContain('Count the stock'));

  rig.model.limitFor(3600);
  await terminal.submit('Go on');
  await terminal.see(/hit your .*limit/);
});
