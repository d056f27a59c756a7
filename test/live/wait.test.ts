import { expect, test } from 'vitest';
import { BIN } from '../support/home.ts';
import { eventually, held, openRig } from './rig/rig.ts';

test.for(['claude -p', 'codex exec'])(
  'wait --next follows `%s` from before it begins, and not the run before',
  async (cli) => {
    const rig = await openRig();
    await rig.run('sh', '-c', `${cli} 'Say something'`);
    const startAndWait = async (prompt) => {
      const reply = held();
      rig.model.script(prompt, reply);
      const script = `${cli} "$2" >/dev/null 2>&1 & "$0" "$1" wait --next --json`;
      const waiting = rig.run('sh', '-c', script, process.execPath, BIN, prompt);
      await eventually(() => expect(rig.model.requests.at(-1)?.said.join()).toContain(prompt));
      return { reply, ended: waiting.then(({ exitCode, stdout }) => [exitCode, JSON.parse(stdout).title]) };
    };

    const finishing = await startAndWait('Add up the basket');
    finishing.reply.send();
    expect(await finishing.ended).toEqual([0, 'Add up the basket']);

    const killed = await startAndWait('Think for ever');
    // One that is killed before it has left any trace cannot be known of.
    await eventually(async () => expect((await rig.island('status', '--json')).stdout).toContain('Think for ever'));
    rig.kill(cli.split(' ')[0]);
    expect(await killed.ended).toEqual([2, 'Think for ever']);
  },
);
