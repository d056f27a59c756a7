import type { Background } from '../snapshot.ts';
import { iso } from '../time.ts';
import type { Live } from './evidence.ts';
import type { Folded } from './session-reading.ts';

/** What goes on beside the turn or after it. `subagents` are the names of those at work. */
export function backgroundOf(folded: Folded | null, live: Live, subagents: string[], now: number): Background | null {
  if (live.liveness === 'gone') return null;
  // A task ends with its process, and leaves no record of that.
  const tasks = folded?.details?.tasks?.filter(({ at }) => at >= (live.startedAt ?? 0)) ?? [];
  const counted = live.liveness === 'alive' ? tasks.filter(({ kind }) => kind === 'shell').length : 0;
  const shells = live.hasShells === undefined ? counted : live.hasShells ? Math.max(1, counted) : 0;
  // The answer to a later prompt is the user's to read, and not a pause before the wake-up.
  const setSince = folded?.turn?.automatic ? 0 : (folded?.turn?.startedAt ?? 0);
  const due = tasks.flatMap((task) =>
    task.kind === 'wake-up' && task.dueAt > now && task.at >= setSince ? task.dueAt : [],
  );
  if (shells + subagents.length + due.length === 0) return null;
  return { shells, subagents, wakesAt: due.length > 0 ? iso(Math.min(...due)) : null };
}
