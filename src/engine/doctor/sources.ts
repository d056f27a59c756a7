import { homedir } from 'node:os';
import { execa } from 'execa';
import { type Finding, note, ok, problem } from '../../core/doctor/finding.ts';
import { isAtLeast } from '../../core/json.ts';
import type { Source, SourceStatus } from '../../core/snapshot.ts';
import { SECOND } from '../../core/time.ts';
import { statOf } from '../../system/files.ts';
import { type Cli, findCli } from '../auto-resume/find-cli.ts';
import type { SourceMonitor } from '../monitor/source-monitor.ts';
import { providerOf } from '../providers/index.ts';

const MOST_TYPES_NAMED = 20;

export interface SourceFindings extends Pick<SourceStatus, 'provider' | 'account'> {
  findings: Finding[];
}

async function cliFinding(source: Source, cli: Cli | null): Promise<Finding> {
  if (!cli) return note({ code: 'no-cli' });
  // Unlike `run`, execa can start a batch file, which a CLI on Windows may be.
  const options = { env: cli.env, extendEnv: false, stdin: 'ignore', timeout: 15 * SECOND, reject: false } as const;
  const version = /\d+\.\d+\.\d+/.exec((await execa(cli.file, [...cli.args, '--version'], options)).stdout ?? '')?.[0];
  // Behind a shim, the file that is started is only Node.
  const file = cli.args[0] ?? cli.file;
  if (!version) return problem({ code: 'cli-without-version', file });
  const { oldestVersion: oldest = '0' } = providerOf(source.provider);
  return isAtLeast(version, oldest)
    ? ok({ code: 'cli', version, file })
    : problem({ code: 'cli-too-old', version, oldest });
}

function liveFindings({ probe, sessions }: SourceMonitor): Finding[] {
  if (!probe) return [];
  const [folder] = probe.folders;
  const open = [...sessions.values()].filter(({ live, parentId }) => live.liveness === 'alive' && parentId === null);
  const isSilent = folder !== undefined && !statOf(folder) && open.length === 0;
  return [isSilent ? note({ code: 'no-live-signals', folder }) : ok({ code: 'open-sessions', count: open.length })];
}

async function recordFinding({ store }: SourceMonitor): Promise<Finding> {
  const types = [...new Set(await store.unknownTypes?.())].sort().slice(0, MOST_TYPES_NAMED);
  const { length: count } = await store.find(() => true);
  return types.length === 0 ? ok({ code: 'transcripts', count }) : note({ code: 'unknown-records', count, types });
}

/** Null for an agent of which there is no sign: no folder, no CLI, and no folder named by the user. */
async function examineSource(monitor: SourceMonitor): Promise<SourceFindings | null> {
  const { sources, problems } = monitor.part();
  const source = sources[0] as SourceStatus;
  const { provider, account, root, found } = source;
  const cli = await findCli(source);
  const isUsualRoot = root === providerOf(provider).rootIn({}, homedir());
  if (!found && !cli && isUsualRoot && problems.length === 0) return null;
  const files = found
    ? [
        ok({ code: 'folder', root }),
        await recordFinding(monitor),
        ...liveFindings(monitor),
        ...((await monitor.probe?.examine?.()) ?? []),
      ]
    : [note({ code: 'no-folder', root, variable: providerOf(provider).rootVariable })];
  const faults = problems.map((fault) => problem({ ...fault, code: 'source-fault' }));
  return { provider, account, findings: [...files, ...faults, await cliFinding(source, cli)] };
}

export async function examineSources(
  monitors: SourceMonitor[],
): Promise<{ sources: SourceFindings[]; otherAgents: Finding[] }> {
  const sources = (await Promise.all(monitors.map(examineSource))).filter((source) => source !== null);
  const providers = [...new Set(monitors.map(({ source }) => source.provider))].filter(
    (id) => !sources.some(({ provider }) => provider === id),
  );
  const level = sources.length > 0 ? ok : note;
  return { sources, otherAgents: providers.length > 0 ? [level({ code: 'agents-not-found', providers })] : [] };
}
