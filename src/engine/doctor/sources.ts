import { execa } from 'execa';
import { ADAPTERS } from '../../core/adapters.ts';
import { PROVIDER_NAMES } from '../../core/describe.ts';
import { asText, isAtLeast } from '../../core/json.ts';
import { ROOTS } from '../../core/roots.ts';
import type { Source } from '../../core/snapshot.ts';
import { plural } from '../../core/text.ts';
import { SECOND } from '../../core/time.ts';
import { statOf } from '../../system/files.ts';
import { findCli } from '../auto-resume/find-cli.ts';
import type { SourceMonitor } from '../monitor/source-monitor.ts';
import { PROVIDER_FILES } from '../providers/index.ts';
import { lastRecords } from '../providers/jsonl/last-records.ts';
import { type Finding, note, ok, problem } from './finding.ts';

const SAMPLED_TRANSCRIPTS = 20;
const SAMPLED_RECORDS = 200;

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
  const { oldestVersion } = PROVIDER_FILES[source.provider];
  return isAtLeast(version, oldestVersion)
    ? ok(`CLI ${version} at ${cli.file}`)
    : problem(
        `CLI ${version} is older than ${oldestVersion}`,
        'Update it: until then approvals and crashes cannot be seen.',
      );
}

function signalFinding({ signals, threads }: SourceMonitor): Finding {
  const [folder = ''] = signals.folders;
  const open = [...threads.values()].filter(({ live, parentId }) => live.liveness === 'alive' && parentId === null);
  return statOf(folder) || open.length > 0
    ? ok(`Live signals: ${plural(open.length, 'open session')}`)
    : note(
        `No live signals yet in ${folder}`,
        'A current CLI makes this folder when it starts. Without it, transcripts decide alone.',
      );
}

function recordFinding({ index, spec }: SourceMonitor): Finding {
  const newest = index.find(() => true).sort((a, b) => b.modifiedAt - a.modifiedAt);
  const unknown = new Set<string>();
  for (const { path } of newest.slice(0, SAMPLED_TRANSCRIPTS)) {
    let count = 0;
    for (const record of lastRecords(path, () => ++count >= SAMPLED_RECORDS)) {
      const type = asText(record.type) ?? '(none)';
      if (!ADAPTERS[spec.provider].knows(type)) unknown.add(type.slice(0, 40));
    }
  }
  const total = plural(newest.length, 'transcript');
  if (unknown.size === 0) return ok(`${total}, with no unknown record types in the newest`);
  const advice = 'They are skipped. If a state looks wrong, report it with `agent-island explain <session> --redact`.';
  return note(`${total}; record types not known: ${[...unknown].sort().slice(0, 20).join(', ')}`, advice);
}

export async function examineSource(monitor: SourceMonitor): Promise<[string, Finding[]]> {
  const { sources, problems } = monitor.part();
  const source = sources[0] as Source;
  const heading = [PROVIDER_NAMES[source.provider], source.account].filter(Boolean).join(' · ');
  const elsewhere = `If you use it, start it once, or name its folder in ${ROOTS[source.provider].rootVariable} or the \`homes\` setting.`;
  const files = source.found
    ? [
        ok(`Folder ${source.root}`),
        recordFinding(monitor),
        signalFinding(monitor),
        ...(await monitor.signals.examine()),
      ]
    : [note(`No folder at ${source.root}`, elsewhere)];
  const faults = problems.map(({ subject, message }) =>
    problem(`${subject}: ${message}`, 'Check its permissions and what wrote it. Other sessions are not affected.'),
  );
  return [heading, [...files, ...faults, await cliFinding(source)]];
}
