import type { Settings } from '../settings/settings.ts';
import type { Session, Snapshot } from '../snapshot.ts';
import { SECOND } from '../time.ts';
import { type Alert, alertFor, type Notice } from './alerts.ts';
import { isSameNews } from './attention.ts';
import { isMuted, isQuiet, wantsAlert } from './mutes.ts';

interface World {
  snapshot: Snapshot;
  settings: Settings;
}

/** Those of the alerted sessions whose news still stands, unseen and wanted, as they are now. */
export const stillNews = (told: Session[], { snapshot, settings }: World, now: number): Session[] =>
  snapshot.sessions.filter(
    (session) =>
      session.needsYou &&
      told.some((earlier) => isSameNews(earlier, session)) &&
      wantsAlert(session, settings.alerts, now),
  );

/** Its link is down, so whether its news still stands is unknown. */
export const isOutOfSight = ({ host }: Session, { links }: Snapshot): boolean =>
  links.some((link) => link.host === host && link.state !== 'connected');

export const wantsNotice = ({ session }: Notice, { alerts }: Settings, now: number): boolean =>
  !isQuiet(alerts, now) && !(session && isMuted(session, alerts));

/** Holds what the user may yet see at their desk, and lets it go to the phone once they are away. */
export class Outbox {
  private readonly sessions = new Map<string, { session: Session; isReminder: boolean }>();
  private notices: { notice: Notice; at: number }[] = [];

  get isEmpty(): boolean {
    return this.sessions.size + this.notices.length === 0;
  }

  addAlert({ kind, sessions }: Alert): void {
    for (const session of sessions) {
      // The phone is not reminded of what it was never told.
      this.sessions.set(session.uid, { session, isReminder: kind === 'reminder' && !this.sessions.has(session.uid) });
    }
  }

  addNotice(notice: Notice, now: number): void {
    this.notices.push({ notice, at: now });
  }

  /** What to push now. Forgets that, and whatever has stopped being news. */
  take(world: World, idleSeconds: number, now: number): { alert: Alert | null; notices: Notice[] } {
    const held = [...this.sessions.values()];
    const standing = stillNews(
      held.map(({ session }) => session),
      world,
      now,
    );
    const isReminder = standing.every(({ uid }) => this.sessions.get(uid)?.isReminder);
    const isAway = idleSeconds >= world.settings.push.awayAfterSeconds;
    for (const { session } of held) {
      const waits = !isAway && standing.some(({ uid }) => uid === session.uid);
      if (!waits && !isOutOfSight(session, world.snapshot)) this.sessions.delete(session.uid);
    }
    // Nothing marks a notice as seen, so any input after it counts as that.
    const unseen = this.notices.filter(({ at }) => isAway || now - (idleSeconds + 1) * SECOND <= at);
    this.notices = isAway ? [] : unseen;
    if (!isAway) return { alert: null, notices: [] };
    return {
      alert: standing.length === 0 ? null : isReminder ? { kind: 'reminder', sessions: standing } : alertFor(standing),
      notices: unseen.map(({ notice }) => notice),
    };
  }
}
