import { execa } from 'execa';
import { type Finding, note, ok, problem } from '../../core/finding.ts';
import { isAtLeast } from '../../core/json.ts';
import type { Message } from '../../core/messages/message.ts';
import type { Source, SourceStatus } from '../../core/snapshot.ts';
import { plural } from '../../core/text.ts';
import { SECOND } from '../../core/time.ts';
import { statOf } from '../../system/files.ts';
import { findCli } from '../auto-resume/find-cli.ts';
import type { SourceMonitor } from '../monitor/source-monitor.ts';
import { providerOf } from '../providers/index.ts';

async function cliFinding(source: Source): Promise<Finding> {
  const cli = await findCli(source);
  if (!cli)
    return note(
      'Its CLI is not on the PATH',
      'States need only its files. Auto-resume needs it on the PATH of your login shell.',
    );
  const options = { env: cli.env, extendEnv: false, stdin: 'ignore', timeout: 15 * SECOND, reject: false } as const;
  const version = /\d+\.\d+\.\d+/.exec((await execa(cli.file, [...cli.args, '--version'], options)).stdout ?? '')?.[0];
  if (!version)
    return problem(
      `${cli.file} does not say its version`,
      'Run it with --version yourself, and reinstall it if that fails.',
    );
  const { oldestVersion = '0' } = providerOf(source.provider);
  return isAtLeast(version, oldestVersion)
    ? ok(`CLI ${version} at ${cli.file}`)
    : problem(
        `CLI ${version} is older than ${oldestVersion}`,
        'Update it: until then approvals and crashes cannot be seen.',
      );
}

function signalFinding({ probe, sessions }: SourceMonitor): Finding {
  const [folder = ''] = probe?.folders ?? [];
  const open = [...sessions.values()].filter(({ live, parentId }) => live.liveness === 'alive' && parentId === null);
  return statOf(folder) || open.length > 0
    ? ok(`Live signals: ${plural(open.length, 'open session')}`)
    : note(
        `No live signals yet in ${folder}`,
        'A current CLI makes this folder when it starts. Without it, transcripts decide alone.',
      );
}

async function recordFinding({ store }: SourceMonitor): Promise<Finding> {
  const unknown = new Set(await store.unknownTypes?.());
  const total = plural((await store.find(() => true)).length, 'transcript');
  if (unknown.size === 0) return ok(`${total}, with no unknown record types in the newest`);
  const advice = 'They are skipped. If a state looks wrong, report it with `agent-island explain <session> --redact`.';
  return note(`${total}; record types not known: ${[...unknown].sort().slice(0, 20).join(', ')}`, advice);
}

export async function examineSource(
  monitor: SourceMonitor,
  say: (message: string | Message) => string,
): Promise<[string, Finding[]]> {
  const { sources, problems } = monitor.part();
  const source = sources[0] as SourceStatus;
  const heading = [providerOf(source.provider).name, source.account].filter(Boolean).join(' · ');
  const elsewhere = `If you use it, start it once, or name its folder in ${providerOf(source.provider).rootVariable} or the \`homes\` setting.`;
  const files = source.found
    ? [
        ok(`Folder ${source.root}`),
        await recordFinding(monitor),
        signalFinding(monitor),
        ...((await monitor.probe?.examine?.()) ?? []),
      ]
    : [note(`No folder at ${source.root}`, elsewhere)];
  const faults = problems.map(({ subject, message }) =>
    problem(
      `${say(subject)}: ${say(message)}`,
      'Check its permissions and what wrote it. Other sessions are not affected.',
    ),
  );
  return [heading, [...files, ...faults, await cliFinding(source)]];
}
