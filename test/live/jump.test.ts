import { expect, test } from 'vitest';
import { ANSWER, eventually, openRig } from './rig/rig.ts';

test.for(['opencode', 'copilot', 'gemini', 'pi'])(
  'jump finds the pane of a real %s, and no other',
  async (provider) => {
    const rig = await openRig({ agents: true });
    const terminal = await rig.open(provider);
    await rig.tmux('new-session', '-d', 'cat');
    await terminal.submit('Add up the basket');
    await terminal.see(ANSWER);
    const jump = async () => (await rig.island('jump', 'basket')).stderr;
    await eventually(async () => expect(await jump()).toContain(`attach -t '${terminal.pane}'`));
    rig.kill(provider);
    await eventually(async () => expect(await jump()).toMatch(/That session is closed|not known which process/));
  },
);
