import { Command } from 'commander';
import { description, version } from '../../package.json';
import { causeOf } from '../core/messages/message.ts';
import { plainLine } from '../core/text.ts';

// A command is a file. Only the one that was named is loaded, which keeps start-up short.
const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', { import: 'default' });

async function main(): Promise<void> {
  const program = new Command('agent-island').description(description).version(version).showSuggestionAfterError();
  const typed = process.argv.slice(2);
  const args = typed.length === 0 || typed[0] === '--demo' ? ['start', ...typed] : typed;
  const named = commands[`./commands/${args[0]}.ts`];
  for (const load of named ? [named] : Object.values(commands)) (await load())(program);
  await program.parseAsync(args, { from: 'user' });
}

// An installed app sets this to run the command, and no program that the command starts should inherit it.
delete process.env.ELECTRON_RUN_AS_NODE;

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

main().catch(async (error: unknown) => {
  const { words } = await import('./words.ts');
  console.error(`agent-island: ${plainLine(words.say(causeOf(error)), 2000)}`);
  process.exit(1);
});
