import { canDismiss } from '../../core/alerts/attention.ts';
import type { RowChanges } from '../../core/combine.ts';
import type { Session } from '../../core/snapshot.ts';
import { SECOND } from '../../core/time.ts';
import type { Hub } from '../../engine/hub.ts';
import { markSeen } from '../../engine/store/seen-file.ts';
import type { Presence } from '../os/presence.ts';

/** Each look asks the terminals, which starts programs, so old results are looked for less often. */
const LOOK_EVERY = { fresh: 3 * SECOND, faded: 15 * SECOND };
const MOST_ASKED = 20;

export const resultsInFront = async (sessions: Session[]): Promise<Session[]> =>
  sessions.length > 0 ? (await import('../../engine/jump/in-front.ts')).inFrontOf(sessions) : [];

/** A stop stays red while it lasts, since looking at it mends nothing. */
const isUnseenInTab = (session: Session): boolean =>
  session.reason === 'done' &&
  canDismiss(session) &&
  session.host === null &&
  session.surface === 'terminal' &&
  session.open !== false;

/** Counts a result as seen once its own tab is in front of someone who is using the computer. */
export function markSeenInFront(hub: Hub, presence: Presence): void {
  const unseen = new Map<string, Session>();
  let timer: NodeJS.Timeout | undefined;

  async function look(waited: number): Promise<void> {
    // A tab left in front of an empty chair has not been seen, and its push must still go.
    const idle = presence.idleSeconds * SECOND;
    const touchedAt = Date.now() - idle;
    const candidates =
      idle > waited ? [] : [...unseen.values()].filter(({ since }) => Date.parse(since) < touchedAt - SECOND);
    const seen = await resultsInFront(candidates.slice(-MOST_ASKED));
    if (seen.length === 0) return;
    await markSeen(...seen);
    await hub.annotate();
  }

  function lookLater(): void {
    if (timer || unseen.size === 0) return;
    const wait = [...unseen.values()].some(({ state }) => state !== 'idle') ? LOOK_EVERY.fresh : LOOK_EVERY.faded;
    timer = setTimeout(() => {
      hub.inBackground(
        look(wait).finally(() => {
          timer = undefined;
          lookLater();
        }),
      );
    }, wait);
  }

  function follow({ changed, removed }: RowChanges): void {
    for (const uid of [...removed, ...changed.map((session) => session.uid)]) unseen.delete(uid);
    for (const session of changed.filter(isUnseenInTab)) unseen.set(session.uid, session);
    lookLater();
  }

  hub.on('snapshot', (_snapshot, changes) => follow(changes));
  follow({ changed: hub.snapshot.sessions.toReversed(), removed: [] });
}
