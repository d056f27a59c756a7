import { isMidTurn } from '../../core/auto-resume/plan.ts';
import { updateRun } from '../../core/auto-resume/runs.ts';
import type { Run } from '../../core/auto-resume/trigger.ts';
import { failure } from '../../core/messages/message.ts';
import { isRequest } from '../../core/snapshot.ts';
import { keyboardOf } from './keyboard.ts';
import { resumerOf } from './resumers.ts';
import { endProcess, processOf } from './run-process.ts';
import type { SessionFinder } from './session-finder.ts';
import { changeLedger } from './store.ts';

/** Stops a turn that runs in the user's own session, and says whether it could. */
async function interrupt(finder: SessionFinder, run: Run): Promise<boolean> {
  const found = await finder.look(run);
  if (!found || !(isMidTurn(found.session) || isRequest(found.session.reason))) return false;
  const resumer = await resumerOf(run.provider);
  if (resumer.interrupt) return resumer.interrupt(found.session, found.source);
  const keyboard = await keyboardOf(found.session, resumer);
  await keyboard?.interrupt();
  return keyboard !== null;
}

export async function stopRun(finder: SessionFinder, run: Run): Promise<void> {
  // Noted first, or the ending would be taken for a crash. A full disk must not keep a run going.
  const note = (stopAsked: boolean): Promise<unknown> =>
    changeLedger((ledger) => updateRun(ledger, run.id, { stopAsked })).catch(() => {});
  await note(true);
  const claim = processOf(run);
  if (await (claim ? endProcess(run, claim, 'SIGTERM') : interrupt(finder, run)).catch(() => false)) return;
  await note(false);
  throw failure({ code: 'cannot-stop-run', pid: claim?.pid ?? null });
}
