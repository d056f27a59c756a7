import type { Settings } from '../settings/settings.ts';
import type { Session, Snapshot } from '../snapshot.ts';
import { SECOND } from '../time.ts';
import { type Alert, alertFor, type Notice, stillStands } from './alerts.ts';
import { wantsAlert } from './mutes.ts';
import { byUrgency } from './order.ts';

/** What is known now. */
export interface Present {
  snapshot: Pick<Snapshot, 'links'>;
  settings: Settings;
  session(uid: string): Session | undefined;
}

/** Those of the alerted sessions whose news still stands, unseen and wanted, as they are now. */
export const stillNews = (told: Session[], present: Present, now: number): Session[] =>
  told
    .flatMap((earlier) => {
      const current = present.session(earlier.uid);
      return stillStands(earlier, current) && wantsAlert(current, present.settings.alerts, now) ? current : [];
    })
    .sort(byUrgency);

/** Its link is down, so whether its news still stands is unknown. */
export const isOutOfSight = ({ host }: Session, { links }: Present['snapshot']): boolean =>
  links.some((link) => link.host === host && link.state !== 'connected');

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
  take(present: Present, idleSeconds: number, now: number): { alert: Alert | null; notices: Notice[] } {
    const held = [...this.sessions.values()];
    const waiting = stillNews(
      held.map(({ session }) => session),
      present,
      now,
    );
    const isReminder = waiting.every(({ uid }) => this.sessions.get(uid)?.isReminder);
    const isAway = idleSeconds >= present.settings.push.awayAfterSeconds;
    for (const { session } of held) {
      const waits = !isAway && waiting.some(({ uid }) => uid === session.uid);
      if (!waits && !isOutOfSight(session, present.snapshot)) this.sessions.delete(session.uid);
    }
    // Nothing marks a notice as seen, so any input after it counts as that.
    const unseen = this.notices.filter(({ at }) => isAway || now - (idleSeconds + 1) * SECOND <= at);
    this.notices = isAway ? [] : unseen;
    if (!isAway) return { alert: null, notices: [] };
    return {
      alert: waiting.length === 0 ? null : isReminder ? { kind: 'reminder', sessions: waiting } : alertFor(waiting),
      notices: unseen.map(({ notice }) => notice),
    };
  }
}
