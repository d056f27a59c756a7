import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import type { Snapshot } from '../../src/core/snapshot.ts';
import { CLAUDE_AND_CODEX } from '../support/sessions.ts';
import { ANSWER, eventually, held, openRig } from './rig/rig.ts';

/** `LIVE_RUNS=20 npm run test:live` repeats the whole walk. */
const RUNS = Array.from({ length: Number(process.env.LIVE_RUNS ?? 1) }, (_, index) => index + 1);
/** Longer than signals and records lie apart, so that a state which is taken back has time to show. */
const AFTERTHOUGHT = 1500;

/** Every row of every line, less the lines in which only a title or the like changed. */
const statesOf = (snapshots: Snapshot[]) =>
  snapshots
    .map(({ sessions }) => sessions.map(({ state, reason }) => `${state}/${reason}`).join(' + ') || 'none')
    .filter((states, index, all) => states !== all[index - 1]);

test.for(RUNS.flatMap((run) => CLAUDE_AND_CODEX.map((provider) => ({ provider, run }))))(
  'watch prints exactly the states that $provider goes through (run $run)',
  async ({ provider }) => {
    const rig = await openRig();
    const snapshots = await rig.watch();
    const row = () => snapshots.at(-1)?.sessions[0];
    const expected = ['none'];
    async function next(state: string) {
      expected.push(state);
      await eventually(() => expect(statesOf(snapshots).length).toBeGreaterThanOrEqual(expected.length)).catch(
        () => {},
      );
      expect(statesOf(snapshots)).toEqual(expected);
    }

    const terminal = await rig.open(provider);
    await next('idle/new');

    async function begin(prompt: string, ...replies: ReturnType<typeof held>[]) {
      rig.model.script(prompt, ...replies);
      await terminal.submit(prompt);
      await next('working/thinking');
      await eventually(() => expect(rig.model.requests.at(-1)?.said.join()).toContain(prompt));
    }

    const answer = held();
    await begin('Add up the basket', answer);
    answer.send();
    await next('your-turn/done');
    await terminal.see(ANSWER);
    expect(row()).toMatchObject({ provider, cwd: rig.project, open: true });

    writeFileSync(join(rig.project, 'build.sh'), 'until [ -e built ]; do sleep 0.1; done\n');
    const [request, report] = [held({ ask: 'sh build.sh' }), held()];
    await begin('Build the shop', request, report);
    request.send();
    await next('your-turn/approval');
    expect(row()?.detail).toContain('sh build.sh');
    await terminal.approve();
    await next('working/tool');
    writeFileSync(join(rig.project, 'built'), '');
    await next('working/thinking');
    report.send();
    await next('your-turn/done');

    await begin('Take your time', held());
    await terminal.press('Escape');
    await next('your-turn/interrupted');
    // Claude Code puts an unanswered prompt back into the input box.
    await terminal.press('C-u');

    const [handOver, goodbye, child, summary] = [held({ delegate: 'Count the stock' }), held(), held(), held()];
    rig.model.script('Count the stock', child);
    await begin('Share the work', handOver, goodbye, summary);
    goodbye.send();
    handOver.send();
    await next('working/subagents');
    await delay(AFTERTHOUGHT);
    child.send();
    // Only Claude Code gives the parent another turn with its subagent's report.
    if (provider === 'claude') await next('working/thinking');
    summary.send();
    await next('your-turn/done');

    const refused = held();
    await begin('One more thing', refused);
    const resetsAt = rig.model.limitFor(3600);
    refused.send();
    await next('stalled/limited');
    expect(row()?.resetsAt).toBe(new Date(resetsAt).toISOString());
    rig.model.lift();

    await begin('Try once more', held());
    rig.kill(provider);
    await next('stalled/crashed');
    await delay(AFTERTHOUGHT);
    expect(statesOf(snapshots)).toEqual(expected);
  },
);
