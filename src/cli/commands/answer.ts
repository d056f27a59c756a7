import { type Command, Option } from 'commander';
import type { AnswerOptions } from '../answers/answer-action.ts';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export default function answer(program: Command): void {
  program
    .command('answer')
    .description('answer the request that a session waits on')
    .usage('<session> (--allow | --deny | --choose LABEL) [--message TEXT] [--request ID]')
    .argument('[session]', 'its full id; with --request, also the start of its id, or its title, folder or branch')
    .addOption(new Option('--allow', 'allow this one call, or accept the plan').conflicts(['deny', 'choose']))
    .addOption(new Option('--deny', 'refuse it, or send the plan back').conflicts('choose'))
    .option('--choose <label>', 'an option, or your own answer; repeat it for several questions or choices', collect)
    .option('--message <text>', 'the reason for --deny')
    .option('--request <id>', 'answer only this request, as `status --json` names it')
    .option('--json', 'print the outcome as JSON')
    .addOption(new Option('--stdin').hideHelp())
    .action(async (session: string | undefined, options: AnswerOptions) =>
      (await import('../answers/answer-action.ts')).answerAction(session, options),
    );
}
