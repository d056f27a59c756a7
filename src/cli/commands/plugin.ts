import type { Command } from 'commander';
import type { PluginAction } from '../answers/plugin-actions.ts';

const ACTIONS: [PluginAction, string][] = [
  ['install', "add it to each account's folder; no settings file is changed"],
  ['remove', 'delete it again'],
  ['status', 'say where it is installed'],
];

export default function plugin(program: Command): void {
  const command = program.command('plugin').description('the optional plugin for answering and waking sessions');
  for (const [action, description] of ACTIONS) {
    command
      .command(action)
      .description(description)
      .argument('[account]', 'its label or folder (default: every account)')
      .option('--json', 'print JSON')
      .action(async (account: string | undefined, { json }: { json?: boolean }) =>
        (await import('../answers/plugin-actions.ts')).pluginAction(action, account, json === true),
      );
  }
  command
    .command('hook <provider> <hook> <data-folder>', { hidden: true })
    .action(async (provider: string, hook: string, dataFolder: string) =>
      (await import('../answers/hook-action.ts')).hookAction(provider, hook, dataFolder),
    );
}
