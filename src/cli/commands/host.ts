import type { Command } from 'commander';
import { hostFrom, isNamed, withHost } from '../../core/remote/host-list.ts';
import type { Host, Settings } from '../../core/settings/settings.ts';
import type { Link } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import { loadSettings } from '../../engine/settings/settings-file.ts';
import { printJson } from '../views/json-output.ts';
import { warn } from '../views/problems.ts';
import { words } from '../words.ts';

type Checked = Host & Pick<Link, 'state'> & { message: string; code: string };

async function check(host: Host): Promise<Checked> {
  const result = await (await import('../../engine/remote/ssh-link.ts')).probeHost(host);
  return 'sessions' in result
    ? {
        ...host,
        state: 'connected',
        code: 'connected',
        message: words.count(result.sessions.length, { one: 'It has # session.', other: 'It has # sessions.' }),
      }
    : { ...host, state: 'disconnected', code: result.message.code, message: words.say(result.message) };
}

async function change(edit: (draft: Settings) => void): Promise<void> {
  const { changeSettings } = await import('../../engine/settings/settings-store.ts');
  warn(await changeSettings(edit));
}

async function add(name: string, { command }: { command?: string }): Promise<void> {
  const host = hostFrom(name, command);
  await change((draft) => {
    draft.hosts = withHost(draft.hosts, host);
  });
  const { state, message } = await check(host);
  console.log(plainLine(`Added ${host.name}, which is ${state}. ${message}`, 1000));
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const hosts = await Promise.all((await loadSettings()).settings.hosts.map(check));
  if (json) return printJson(hosts);
  if (hosts.length === 0) return console.log('No hosts. `agent-island host add user@server` adds one.');
  const { table } = await import('../views/table.ts');
  const rows = hosts.map(({ name, state, message }) =>
    [name, state, message].map((text) => ({ text: plainLine(text, 500) })),
  );
  console.log(table(rows).join('\n'));
}

async function remove(name: string): Promise<void> {
  await change((draft) => {
    const kept = draft.hosts.filter((host) => !isNamed(host, name));
    if (kept.length === draft.hosts.length)
      throw new Error(`${name} is not a host. \`agent-island host list\` names them.`);
    draft.hosts = kept;
  });
  console.log(plainLine(`Removed ${name}.`));
}

export default function host(program: Command): void {
  const command = program.command('host').description('follow the sessions of other machines, through your own ssh');
  command
    .command('add')
    .description('add a host, and try the connection')
    .argument('<name>', 'what you would type after `ssh`')
    .option('--command <command>', 'how to start agent-island there, if a login shell cannot find it')
    .action(add);
  command
    .command('list')
    .description('list the hosts, and try each connection')
    .option('--json', 'print them as JSON')
    .action(list);
  command.command('remove').description('stop following a host').argument('<name>').action(remove);
}
