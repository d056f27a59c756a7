import * as z from 'zod/mini';
import { asTime, type Fields } from '../json.ts';
import {
  AUTO_CONTINUES,
  NO_DETAILS,
  type Reason,
  type Session,
  type SnapshotPart,
  type SourceStatus,
  STATE_OF,
  STATES,
  SURFACES,
  sessionUid,
} from '../snapshot.ts';
import { plainLine, plural } from '../text.ts';
import { iso, SECOND } from '../time.ts';
import { WINDOW_MINUTES } from '../usage.ts';

const MOST_SESSIONS = 2000;
const MOST_OF_THE_REST = 50;
/** Below this a difference is the network's delay, and correcting it would only make times jitter. */
const CLOCK_TOLERANCE = 2 * SECOND;

const line = (limit: number) => z.string().check(z.overwrite((text) => plainLine(text, limit)));
const time = z.pipe(
  z.pipe(
    z.string(),
    z.transform((text) => asTime(text)),
  ),
  z.number(),
);
/** A field that another release lacks or words differently costs only itself. */
const orNull = <Schema extends z.ZodMiniType>(schema: Schema) => z.catch(z.nullable(schema), null);

const sessionSchema = z.object({
  provider: line(40),
  id: line(200).check(z.minLength(1)),
  title: line(200),
  cwd: orNull(line(1000)),
  state: z.enum(STATES),
  reason: z.enum(Object.keys(STATE_OF) as Reason[]),
  detail: orNull(line(300)),
  since: time,
  resetsAt: orNull(time),
  source: orNull(line(1000)),
  account: orNull(line(100)),
  branch: orNull(line(200)),
  key: orNull(line(300)),
  turnStartedAt: orNull(time),
  open: orNull(z.boolean()),
  surface: z.catch(z.enum(SURFACES), 'terminal'),
  archived: z.catch(z.boolean(), false),
  autoContinue: orNull(z.enum(AUTO_CONTINUES)),
  needsYou: orNull(z.boolean()),
});

const usageSchema = z.object({
  window: z.enum(['five-hour', 'weekly']),
  usedPercent: z.number().check(z.gte(0), z.lte(1000)),
  resetsAt: time,
  at: time,
});

const sourceSchema = z.object({
  id: line(1000),
  provider: line(40),
  root: line(1000),
  account: orNull(line(100)),
  found: z.boolean(),
  usage: z.catch(z.array(usageSchema).check(z.maxLength(2)), []),
});

const problemSchema = z.object({ subject: line(500), message: line(500) });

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
export function partFromHost(snapshot: Fields, host: string, offset: number): SnapshotPart | null {
  if (!Array.isArray(snapshot.sessions)) return null;
  const ours = (hostTime: number): string => iso(hostTime + offset);
  const sessions = new Map<string, Session>();
  for (const row of validOf(sessionSchema, snapshot.sessions, MOST_SESSIONS)) {
    const source = `${host}/${row.source ?? row.provider}`;
    const uid = sessionUid(source, row.id);
    sessions.set(uid, {
      ...NO_DETAILS,
      ...row,
      uid,
      source,
      host,
      since: ours(row.since),
      turnStartedAt: row.turnStartedAt === null ? null : ours(row.turnStartedAt),
      resetsAt: row.resetsAt === null ? null : iso(row.resetsAt),
      key: row.key ?? String(row.since),
      needsYou: row.needsYou ?? (row.state === 'your-turn' || row.state === 'stalled'),
      // Nothing here may take them for a process or a file of this machine.
      pid: null,
      transcript: null,
    });
  }
  const sources = validOf(sourceSchema, snapshot.sources, MOST_OF_THE_REST).map(
    (source): SourceStatus => ({
      ...source,
      id: `${host}/${source.id}`,
      host,
      usage: source.usage.map((usage) => ({
        ...usage,
        minutes: WINDOW_MINUTES[usage.window],
        resetsAt: iso(usage.resetsAt),
        at: ours(usage.at),
      })),
    }),
  );
  const problems = validOf(problemSchema, snapshot.problems, MOST_OF_THE_REST).map(({ subject, message }) => ({
    subject: `${host}: ${subject}`,
    message,
  }));
  const skipped = snapshot.sessions.length - sessions.size;
  if (skipped > 0) {
    const cause = `not understood by this release, or past the first ${MOST_SESSIONS}`;
    problems.push({ subject: host, message: `Skipped ${plural(skipped, 'session')}: ${cause}` });
  }
  return { sessions: [...sessions.values()], sources, problems };
}
