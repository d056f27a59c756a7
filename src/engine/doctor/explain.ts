import { version } from '../../../package.json';
import { pickSession } from '../../core/pick-session.ts';
import type { Session } from '../../core/snapshot.ts';
import type { FollowedSession, Subagent } from '../../core/state/followed-session.ts';
import { iso } from '../../core/time.ts';
import type { Trace } from '../../core/transcript/trace.ts';
import type { SourceMonitor } from '../monitor/source-monitor.ts';
import type { SessionStore } from '../providers/provider.ts';
import { loadSettings } from '../settings/settings-file.ts';
import { readSources } from '../take-snapshot.ts';

export interface Explained {
  session: Session;
  followed: FollowedSession;
  store: SessionStore;
}

export async function explainSession(wanted: string): Promise<Explained> {
  const monitors = await readSources((await loadSettings()).settings, [wanted]);
  const session = pickSession(
    monitors.flatMap((monitor) => monitor.part().sessions),
    wanted,
  );
  const { sessions, store } = monitors.find(({ source }) => source.id === session.source) as SourceMonitor;
  return { session, followed: sessions.get(session.id) as FollowedSession, store };
}

export async function redactedTrace({ session, followed, store }: Explained): Promise<Trace> {
  const { provider, state, reason, resetsAt } = session;
  const traceOf = async (
    { reading, live }: Subagent,
    isSubagent: boolean,
  ): Promise<Pick<Trace, 'live' | 'records'>> => ({
    live: { ...live, pid: null, call: live.call && { id: '', kind: live.call.kind, at: live.call.at, detail: '' } },
    records: (reading && (await store.redactedTurn?.(reading, isSubagent))) ?? [],
  });
  return {
    about: `What Agent Island ${version} on ${process.platform} showed. Put the true state in "expect".`,
    provider,
    now: iso(Date.now()),
    expect: { state, reason, resetsAt: resetsAt ?? undefined },
    ...(await traceOf(followed, false)),
    subagents: await Promise.all(followed.subagents.map((subagent) => traceOf(subagent, true))),
  };
}
