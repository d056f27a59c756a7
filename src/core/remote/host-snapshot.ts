import * as z from 'zod/mini';
import { asTime, type Fields } from '../json.ts';
import { foreign } from '../messages/message.ts';
import {
  type Problem,
  type ProviderId,
  type Session,
  type SnapshotPart,
  type SourceStatus,
  sessionUid,
} from '../snapshot.ts';
import { iso, SECOND } from '../time.ts';
import { WINDOW_MINUTES } from '../usage.ts';
import { problemSchema, sessionSchema, sourceSchema } from './host-fields.ts';

const MOST_SESSIONS = 2000;
const MOST_OF_THE_REST = 50;
/** Below this a difference is the network's delay, and correcting it would only make times jitter. */
const CLOCK_TOLERANCE = 2 * SECOND;

const validOf = <Schema extends z.ZodMiniType>(schema: Schema, list: unknown, most: number): z.output<Schema>[] =>
  (Array.isArray(list) ? list.slice(0, most) : []).flatMap((item) => z.safeParse(schema, item).data ?? []);

/** What to add to a host's times to get ours. */
export function clockOffset(snapshot: Fields, now: number, before: number): number {
  const offset = now - (asTime(snapshot.sentAt) ?? now - before);
  return Math.abs(offset - before) > CLOCK_TOLERANCE ? offset : before;
}

/**
 * Another machine's snapshot as a part of ours: checked, bounded, on our clock and under that host's name.
 * A reset time is the provider's, so the host's clock does not move it. Null for what is no snapshot.
 */
export function partFromHost(
  snapshot: Fields,
  host: string,
  offset: number,
  providers: ProviderId[],
): SnapshotPart | null {
  if (!Array.isArray(snapshot.sessions)) return null;
  const ours = (hostTime: number): string => iso(hostTime + offset);
  const oursOrNull = (hostTime: number | null): string | null => (hostTime === null ? null : ours(hostTime));
  const sessions = new Map<string, Session>();
  for (const row of validOf(sessionSchema, snapshot.sessions, MOST_SESSIONS)) {
    if (!providers.includes(row.provider)) continue;
    const { background, trigger } = row;
    const source = `${host}/${row.source ?? row.provider}`;
    const uid = sessionUid(source, row.id);
    sessions.set(uid, {
      ...row,
      uid,
      source,
      host,
      since: ours(row.since),
      turnStartedAt: oursOrNull(row.turnStartedAt),
      background: background && { ...background, wakesAt: oursOrNull(background.wakesAt) },
      trigger: trigger && { ...trigger, resumesAt: oursOrNull(trigger.resumesAt) },
      note: null,
      resetsAt: row.resetsAt === null ? null : iso(row.resetsAt),
      key: row.key ?? String(row.since),
      needsYou: row.needsYou ?? (row.state === 'your-turn' || row.state === 'stalled'),
      // Nothing here may take them for a process or a file of this machine.
      pid: null,
      transcript: null,
    });
  }
  const sources = validOf(sourceSchema, snapshot.sources, MOST_OF_THE_REST)
    .filter(({ provider }) => providers.includes(provider))
    .map(
      (source): SourceStatus => ({
        ...source,
        id: `${host}/${source.id}`,
        host,
        usage: source.usage.map((usage) => ({
          ...usage,
          minutes: usage.minutes ?? WINDOW_MINUTES[usage.window === 'weekly' ? 'weekly' : 'five-hour'],
          resetsAt: iso(usage.resetsAt),
          at: ours(usage.at),
        })),
      }),
    );
  const problems = validOf(problemSchema, snapshot.problems, MOST_OF_THE_REST).map(
    ({ subject, message }): Problem => ({
      subject: `${host}: ${subject}`,
      message: foreign(message),
    }),
  );
  const skipped = snapshot.sessions.length - sessions.size;
  if (skipped > 0) {
    problems.push({ subject: host, message: { code: 'host-sessions-skipped', count: skipped, most: MOST_SESSIONS } });
  }
  return { sessions: [...sessions.values()], sources, problems };
}
