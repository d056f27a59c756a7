import { type Command, Option } from 'commander';
import type * as Actions from '../auto-resume/actions.ts';

const actions = (): Promise<typeof Actions> => import('../auto-resume/actions.ts');

const withChoices = (command: Command): Command =>
  command
    .addOption(new Option('--after-reset', 'fire after a reset, if the limit stopped the session').conflicts('every'))
    .addOption(new Option('--every-reset', 'fire after every reset, stopped or not').conflicts('every'))
    .option('--every <hours>', 'fire at this interval, such as 5, 90m or 1h30m')
    .option('--on-error', 'fire after an overload, a server error or a lost connection; alone or beside a mode')
    .option('--message <text>', 'what to send, word for word')
    .option('--max-runs <count>', 'pause after this many runs with no prompt from you (default: 5)')
    .option('--for <hours>', 'switch off after this long, such as 8 or 90m')
    .option('--keep-awake', 'have the app keep the computer awake')
    .option('--skip-approvals', 'run without approvals; needs a confirmation')
    .option('--confirm', 'agree to runs without approvals, without being asked')
    .option('--dry-run', 'show what it would do, and save nothing')
    .option('--json', 'print the trigger as JSON');

export default function trigger(program: Command): void {
  const group = program
    .command('trigger')
    .description('resume a session after a usage limit or an error, or at an interval');

  withChoices(group.command('add <session-id>').description('make a trigger for a session')).action(
    async (id: string, options: Actions.ChoiceOptions) => (await actions()).add(id, options),
  );
  group
    .command('list', { isDefault: true })
    .description('show the triggers, their next run and their history')
    .option('--json', 'print them as JSON')
    .action(async (options: { json?: boolean }) => (await actions()).list(options));
  withChoices(group.command('edit <id>').description('change a trigger, or confirm it'))
    .option('--no-on-error', 'leave errors alone')
    .option('--no-keep-awake', 'let the computer sleep')
    .option('--no-skip-approvals', "go back to the session's own permission mode")
    .action(async (id: string, options: Actions.ChoiceOptions) => (await actions()).edit(id, options));
  group
    .command('move <id> <position>')
    .description('set the order of triggers that fall due together; 1 is first')
    .action(async (id: string, position: string) => (await actions()).move(id, position));
  group
    .command('run <id>')
    .description('send the message now, and follow the run')
    .option('--dry-run', 'show the exact command, and send nothing')
    .option('--no-wait', 'return once the message is sent')
    .action(async (id: string, options: { dryRun?: boolean; wait: boolean }) => (await actions()).run(id, options));
  for (const [name, description] of [
    ['enable', 'switch a trigger on'],
    ['disable', 'switch a trigger off'],
    ['remove', 'delete a trigger and its history'],
    ['stop', "stop a trigger's run"],
  ] as const) {
    group
      .command(`${name} <id>`)
      .description(description)
      .action(async (id: string) => (await actions())[name](id));
  }
}
