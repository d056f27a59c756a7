import type { Background } from '../snapshot.ts';
import { iso } from '../time.ts';
import type { Details } from './details.ts';
import type { Live } from './evidence.ts';

/** What goes on beside the turn or after it. `subagents` are the names of those at work. */
export function backgroundOf(
  details: Details | undefined,
  live: Live,
  subagents: string[],
  now: number,
): Background | null {
  if (live.liveness === 'gone') return null;
  // A task ends with its process, and leaves no record of that.
  const tasks = details?.tasks?.filter(({ at }) => at >= (live.startedAt ?? 0)) ?? [];
  const counted = live.liveness === 'alive' ? tasks.filter(({ kind }) => kind === 'shell').length : 0;
  const shells = live.hasShells === undefined ? counted : live.hasShells ? Math.max(1, counted) : 0;
  const wakesAt = Math.min(
    ...tasks.map((task) => (task.kind === 'wake-up' && task.dueAt > now ? task.dueAt : Infinity)),
  );
  if (shells === 0 && subagents.length === 0 && wakesAt === Infinity) return null;
  return { shells, subagents, wakesAt: wakesAt === Infinity ? null : iso(wakesAt) };
}
