import type { Command } from 'commander';
import { canDismiss } from '../../core/alerts/attention.ts';
import { failure } from '../../core/messages/message.ts';
import { pickSession } from '../../core/pick-session.ts';
import { plainLine } from '../../core/text.ts';
import { SESSION_NAME } from '../views/status-options.ts';
import { words } from '../words.ts';

async function jumpToSession(wanted: string | undefined): Promise<void> {
  const [{ takeSnapshot }, { markSeen }, { jumpTo }] = await Promise.all([
    import('../../engine/take-snapshot.ts'),
    import('../../engine/store/seen-file.ts'),
    import('../../engine/jump/jump.ts'),
  ]);
  const { sessions } = await takeSnapshot();
  const session =
    wanted === undefined
      ? await (await import('../../engine/jump/next-session.ts')).stepToNext(sessions, Date.now())
      : pickSession(sessions, wanted);
  if (!session) throw new Error('No session is open.');
  const { reached, message } = await jumpTo(session);
  if (reached === 'nothing') throw failure(message);
  if (canDismiss(session)) await markSeen(session);
  console.log(plainLine(words.say(message), 1000));
}

export default function jump(program: Command): void {
  program
    .command('jump')
    .description("bring a session's tab or window to the front, and mark the session seen")
    .argument('[session]', `${SESSION_NAME} (default: the most urgent, and when run again, the next)`)
    .action(jumpToSession);
}
