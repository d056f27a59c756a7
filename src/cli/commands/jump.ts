import type { Command } from 'commander';
import { failure } from '../../core/messages/message.ts';
import { pickSession } from '../../core/pick-session.ts';
import { plainLine } from '../../core/text.ts';
import { words } from '../words.ts';

async function jumpToSession(wanted: string | undefined): Promise<void> {
  const [{ takeSnapshot }, { markSeen }, { jumpTo }] = await Promise.all([
    import('../../engine/take-snapshot.ts'),
    import('../../engine/store/seen-file.ts'),
    import('../../engine/jump/jump.ts'),
  ]);
  const { sessions } = await takeSnapshot();
  const open = sessions.filter((each) => each.open !== false);
  const session =
    wanted === undefined ? (open.find((each) => each.needsYou) ?? open[0]) : pickSession(sessions, wanted);
  if (!session) throw new Error('No session is open.');
  const { reached, message } = await jumpTo(session);
  if (reached === 'nothing') throw failure(message);
  await markSeen(session);
  console.log(plainLine(words.say(message), 1000));
}

export default function jump(program: Command): void {
  program
    .command('jump')
    .description("bring a session's tab or window to the front, and mark the session seen")
    .argument('[session]', 'its id, the start of its id, or part of its title (default: the most urgent)')
    .action(jumpToSession);
}
