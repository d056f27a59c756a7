import type { Command } from 'commander';
import type { SendOptions } from '../auto-resume/send.ts';

export default function send(program: Command): void {
  program
    .command('send <session>')
    .description("start a session's next turn with a message")
    .requiredOption('--message <text>', 'what to send, word for word')
    .option('--confirm', 'agree to start a closed session that runs without approvals')
    .option('--json', 'print the run as JSON')
    .action(async (session: string, options: SendOptions) =>
      (await import('../auto-resume/send.ts')).send(session, options),
    );
}
