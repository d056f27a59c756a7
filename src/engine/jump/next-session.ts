import * as z from 'zod/mini';
import { isScripted, newsOf } from '../../core/alerts/attention.ts';
import type { Session } from '../../core/snapshot.ts';
import { SECOND } from '../../core/time.ts';
import { JsonStore } from '../store/json-store.ts';

/** A jump this soon after the last one goes on to the next session. */
const ROUND_LASTS = 30 * SECOND;

/** Where the jumps of this round have gone, in order. */
const roundStore = new JsonStore({
  name: 'jumps.json',
  schema: z.object({ at: z.number(), visited: z.array(z.string()) }),
  empty: { at: 0, visited: [] },
  version: 1,
  whenDamaged: 'replace',
});

/** A new request in a session that was just visited is a new place to go. */
const visitOf = (session: Session): string => `${session.uid} ${newsOf(session)}`;

/** Goes round the sessions that need the user, and where that would lead nowhere new, round all that are open. */
function nextOf(sessions: Session[], visited: string[]): Session | undefined {
  const open = sessions.filter((session) => session.open !== false);
  const attended = open.filter((session) => !isScripted(session));
  const places = attended.length > 0 ? attended : open;
  const waiting = places.filter(({ needsYou }) => needsYou);
  const leastRecent = (some: Session[]): Session | undefined =>
    some.toSorted((a, b) => visited.indexOf(visitOf(a)) - visited.indexOf(visitOf(b)))[0];
  const next = leastRecent(waiting);
  return next && visitOf(next) !== visited.at(-1) ? next : leastRecent(places);
}

/** The most urgent open session, or soon after another such call, the one after that. */
export async function stepToNext(sessions: Session[], now: number): Promise<Session | undefined> {
  return (
    roundStore
      .update((round) => {
        const visited = Math.abs(now - round.at) < ROUND_LASTS ? round.visited : [];
        const next = nextOf(sessions, visited);
        if (next)
          Object.assign(round, {
            at: now,
            visited: [...visited.filter((each) => each !== visitOf(next)), visitOf(next)],
          });
        return next;
      })
      // A full disk is no reason not to jump.
      .catch(() => nextOf(sessions, []))
  );
}
