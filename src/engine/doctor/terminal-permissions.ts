import { type Finding, ok, problem } from '../../core/doctor/finding.ts';
import { causeOf } from '../../core/messages/message.ts';
import { SECOND } from '../../core/time.ts';
import { type RunFailure, run } from '../../system/run.ts';
import { NOT_PERMITTED } from '../../system/terminals/apple-events.ts';
import { SCRIPTED_TERMINALS } from '../../system/terminals/terminals.ts';

/** Long enough for the user to answer the dialog. */
const TIME_LIMIT = 30 * SECOND;

/** Counting windows is the least that needs permission. An app that is not installed has no `Application`. */
const SCRIPT = `function run([bundleId]) {
  let app;
  try { app = Application(bundleId); } catch (error) { return 'missing'; }
  return app.running() ? String(app.windows().length) : 'closed';
}`;

async function examine({ name, bundleId }: (typeof SCRIPTED_TERMINALS)[number]): Promise<Finding[]> {
  try {
    const answer = await run('osascript', ['-l', 'JavaScript', '-e', SCRIPT, bundleId], { timeLimit: TIME_LIMIT });
    if (answer.startsWith('missing')) return [];
    return [ok({ code: answer.startsWith('closed') ? 'terminal-closed' : 'terminal-allowed', name })];
  } catch (error) {
    const isRefused = (error as RunFailure).complaint?.includes(NOT_PERMITTED);
    return [
      problem(
        isRefused ? { code: 'terminal-refused', name } : { code: 'terminal-failed', name, cause: causeOf(error) },
      ),
    ];
  }
}

/** Only macOS asks whether one app may control another. One at a time, so that its dialogs do not pile up. */
export async function examineTerminals(): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const terminal of process.platform === 'darwin' ? SCRIPTED_TERMINALS : [])
    findings.push(...(await examine(terminal)));
  return findings;
}
