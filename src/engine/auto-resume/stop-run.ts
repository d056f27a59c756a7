import { execa } from 'execa';
import { updateAttempt } from '../../core/auto-resume/ledger.ts';
import { isMidTurn } from '../../core/auto-resume/plan.ts';
import type { Attempt } from '../../core/auto-resume/trigger.ts';
import type { ProcessClaim } from '../../core/processes.ts';
import { isRequest, type ProviderId } from '../../core/snapshot.ts';
import { livenessOf } from '../../system/processes/processes.ts';
import { interruptTurn } from '../providers/codex/interrupt-turn.ts';
import { keyboardOf } from './keyboard.ts';
import type { Lookout, Sighting } from './lookout.ts';
import { changeLedger } from './store.ts';

/** How to stop a turn that runs in the user's own session. Each returns whether it could. */
const INTERRUPTS: Record<ProviderId, (sighting: Sighting) => Promise<boolean>> = {
  claude: async ({ session }) => (await (await keyboardOf(session))?.interrupt().then(() => true)) ?? false,
  codex: ({ session, source }) => interruptTurn(source.root, session.id),
};

/** Ends a run of ours with all that it started. A pid that may have been reused is left alone. */
async function endProcess(claim: ProcessClaim): Promise<boolean> {
  const [liveness] = await livenessOf([claim]);
  if (liveness !== 'alive') return liveness === 'gone';
  if (process.platform === 'win32') await execa('taskkill', ['/pid', String(claim.pid), '/t', '/f']);
  else process.kill(-claim.pid, 'SIGTERM');
  return true;
}

async function interrupt(lookout: Lookout, attempt: Attempt): Promise<boolean> {
  const sighting = await lookout.look(attempt);
  const isGoing = sighting && (isMidTurn(sighting.session) || isRequest(sighting.session.reason));
  return isGoing ? (INTERRUPTS[attempt.provider]?.(sighting) ?? false) : false;
}

export async function stopRun(lookout: Lookout, attempt: Attempt): Promise<void> {
  // Noted first, or the ending would be taken for a crash. A full disk must not keep a run going.
  const note = (stopAsked: boolean): Promise<unknown> =>
    changeLedger((ledger) => updateAttempt(ledger, attempt.id, { stopAsked })).catch(() => {});
  await note(true);
  if (await (attempt.process ? endProcess(attempt.process) : interrupt(lookout, attempt))) return;
  await note(false);
  const way = attempt.process ? `end process ${attempt.process.pid} yourself` : 'press Esc in its terminal';
  throw new Error(`The run cannot be stopped from here. If it is still going, ${way}`);
}
