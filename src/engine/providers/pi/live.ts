import { descendantsOf, type ProcessInfo } from '../../../core/processes.ts';
import { commandPattern } from '../../../core/providers/pairing/commands.ts';
import type { RunningCli } from '../../../core/providers/pairing/pairing.ts';
import type { Source } from '../../../core/snapshot.ts';
import type { Live } from '../../../core/state/evidence.ts';
import { SECOND } from '../../../core/time.ts';
import { PairedLive, startedSince, WAITS_FOR_APPROVAL } from '../pairing/paired-live.ts';
import type { KnownSession } from '../provider.ts';
import type { PiReading } from './store.ts';

const PI = commandPattern('pi|pi-rpc', String.raw`pi|pi-coding-agent[\\/]\S*cli\.js`);
/** What a retry is given to fail in its turn. */
const RETRY_TAKES = 3 * SECOND;

/** A pi below another is a subagent. */
function outermost(table: ProcessInfo[]): ProcessInfo[] {
  const own = table.filter(({ command }) => PI.test(command));
  const below = new Set(own.flatMap(({ pid }) => descendantsOf(table, [pid])));
  return own.filter((process) => !below.has(process));
}

export class PiLive extends PairedLive<PiReading> {
  constructor(source: Source, changed: () => void) {
    super(source, changed, outermost);
  }

  protected async activityOf(session: KnownSession, reading: PiReading, cli: RunningCli): Promise<Partial<Live>> {
    if (reading.retryAt !== null && Date.now() < reading.retryAt + RETRY_TAKES) return { status: 'busy' };
    const [call] = reading.turn?.calls ?? [];
    if (!call || reading.commandSince === undefined) return {};
    // A command always runs as a child, so one with none is held by an extension.
    return (await this.runnerOf(session, cli, call, startedSince(call.at))) ? {} : WAITS_FOR_APPROVAL;
  }
}
