import type { Command } from 'commander';
import { plainLine } from '../../core/text.ts';
import { exitOnSignals } from '../exit.ts';
import { pushWords, words } from '../words.ts';

const say = (text: string): void => console.log(`${new Date().toISOString()} ${plainLine(text, 1000)}`);

export default function daemon(program: Command): void {
  program
    .command('daemon')
    .description('run triggers and send pushes, with no desktop')
    .action(async () => {
      const { openHub } = await import('../../engine/hub.ts');
      const hub = await openHub({ acts: true, pushWords });
      let told = new Set<string>();
      const tellProblems = (): void => {
        const problems = new Set(
          hub.snapshot.problems.map(({ subject, message }) => `${words.say(subject)}: ${words.say(message)}`),
        );
        for (const problem of problems) if (!told.has(problem)) say(problem);
        told = problems;
      };
      say('Watching. Triggers and pushes run here unless the app or another daemon already runs them.');
      tellProblems();
      hub.on('snapshot', tellProblems);
      hub.on('acting', () => say('Running triggers and pushes.'));
      hub.on('notice', ({ title, body }) => say(`${words.say(title)}: ${words.say(body)}`));
      exitOnSignals(() => hub.close());
    });
}
