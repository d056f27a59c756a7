import { version } from '../../../package.json';
import { ADAPTERS } from '../../core/adapters.ts';
import type { Fields } from '../../core/json.ts';
import { pickSession } from '../../core/pick-session.ts';
import type { Session } from '../../core/snapshot.ts';
import { iso } from '../../core/time.ts';
import { redact, type Trace } from '../../core/transcript/trace.ts';
import type { Followed } from '../monitor/followed.ts';
import { readSources } from '../monitor/take-snapshot.ts';
import { lastRecords } from '../providers/jsonl/last-records.ts';
import { loadSettings } from '../store/settings-file.ts';

export interface Explained {
  session: Session;
  thread: Followed;
}

export async function explainSession(wanted: string): Promise<Explained> {
  const sources = await readSources((await loadSettings()).settings, [wanted]);
  const session = pickSession(
    sources.flatMap((source) => source.part().sessions),
    wanted,
  );
  const source = sources.find((one) => one.part().sessions.some(({ uid }) => uid === session.uid));
  return { session, thread: source?.threads.get(session.id) as Followed };
}

export function redactedTrace({ session, thread }: Explained): Trace {
  const { provider, state, reason, resetsAt } = session;
  const adapter = ADAPTERS[provider];
  const traceOf = (
    { file, live }: Followed['subagents'][number],
    isSubagent: boolean,
  ): Pick<Trace, 'live' | 'records'> => {
    const startsTurn = (record: Fields): boolean =>
      adapter.eventsOf(record, isSubagent).some(({ kind }) => kind === 'start');
    const records = file ? lastRecords(file.path, startsTurn) : [];
    return { live: { ...live, pid: null }, records: records.map((record) => redact(record, adapter.markers)) };
  };
  return {
    about: `What Agent Island ${version} on ${process.platform} showed. Put the true state in "expect".`,
    provider,
    now: iso(Date.now()),
    expect: { state, reason, resetsAt: resetsAt ?? undefined },
    ...traceOf(thread, false),
    subagents: thread.subagents.map((subagent) => traceOf(subagent, true)),
  };
}
