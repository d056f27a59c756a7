import type { Command } from 'commander';
import { canDismiss } from '../../core/alerts/attention.ts';
import { pickSession, sessionsNamed } from '../../core/pick-session.ts';
import type { Session } from '../../core/snapshot.ts';
import { SESSION_NAME } from '../views/status-options.ts';

function chosen(sessions: Session[], wanted: string | undefined, all: boolean): Session[] {
  if (wanted === undefined) return sessions.filter(canDismiss).slice(0, all ? undefined : 1);
  if (all) return sessionsNamed(sessions, wanted).filter(canDismiss);
  const session = pickSession(sessions, wanted, canDismiss);
  if (session.needsYou && !canDismiss(session))
    throw new Error('A request cannot be dismissed. Answer it, or go there with `agent-island jump`.');
  return [session].filter(canDismiss);
}

async function run(wanted: string | undefined, { all = false }: { all?: boolean }): Promise<void> {
  const [{ takeSnapshot }, { markSeen }, { dismissedText }] = await Promise.all([
    import('../../engine/take-snapshot.ts'),
    import('../../engine/store/seen-file.ts'),
    import('../views/status-dismissed.ts'),
  ]);
  const sessions = chosen((await takeSnapshot()).sessions, wanted, all);
  if (sessions.length > 0) await markSeen(...sessions);
  console.log(dismissedText(sessions));
}

export default function dismiss(program: Command): void {
  program
    .command('dismiss')
    .description('mark a result or a stop as seen')
    .argument('[session]', `${SESSION_NAME} (default: the most urgent)`)
    .option('--all', 'dismiss every result and stop, or with a name, all that match it')
    .action(run);
}
