import { type Finding, note, ok, problem } from '../../core/doctor/finding.ts';
import { causeOf } from '../../core/messages/message.ts';
import { examineDesktopServices } from '../../engine/doctor/desktop-services.ts';
import { TRIAL_SWITCH } from '../../system/install/app-switches.ts';
import { appCommand, hasDisplay, hasElectron } from './electron-runtime.ts';
import { startDetached } from './start-app.ts';

/** In the very app that `agent-island` starts, since a permission or a signature belongs to that app alone. */
async function trialFindings(): Promise<Finding[]> {
  const command = await appCommand();
  if (!command) return [];
  return startDetached<Finding[]>(command, [`--${TRIAL_SWITCH}`]).catch((error: unknown) => [
    problem({ code: 'trial-failed', cause: causeOf(error) }),
  ]);
}

/** With `tries`, a desktop that cannot be tried is a problem. */
export async function desktopFindings(tries: boolean): Promise<Finding[]> {
  const missing = tries ? problem : note;
  if (!hasDisplay()) return [missing({ code: 'no-display' })];
  return [
    hasElectron() ? ok({ code: 'electron' }) : missing({ code: 'no-electron' }),
    ...(await examineDesktopServices()),
    ...(tries ? await trialFindings() : [note({ code: 'desktop-untried' })]),
  ];
}
