import { type Alert, AlertDecider, alertFor } from '../../core/alerts/alerts.ts';
import { wantsAlert } from '../../core/alerts/mutes.ts';
import { type Present, stillNews } from '../../core/alerts/outbox.ts';
import type { RowChanges } from '../../core/combine.ts';
import type { Session, Snapshot } from '../../core/snapshot.ts';
import { hasSlept, SECOND } from '../../core/time.ts';

/** The first alert waits only for sessions that change in the same instant. Those right behind it go out together. */
const GATHER = 80;
const LEAST_GAP = SECOND;

/** Turns changes into alerts, at the right moments. */
export class Alerting {
  private readonly decider = new AlertDecider();
  private readonly gathered = new Map<string, Session>();
  private sentAt = -Infinity;
  private gatherTimer: NodeJS.Timeout | undefined;
  private reminderTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly state: Present & { snapshot: Snapshot },
    private readonly send: (alert: Alert) => void,
  ) {}

  update({ changed }: RowChanges = { changed: this.state.snapshot.sessions, removed: [] }): void {
    const news = this.decider.newsIn(changed, this.state.snapshot.sources, Date.now(), (session) =>
      this.isWanted(session),
    );
    if (news.length > 0) {
      for (const session of news) this.gathered.set(session.uid, session);
      this.gatherTimer ??= setTimeout(
        () => this.flush(),
        Math.max(GATHER, this.sentAt + LEAST_GAP - performance.now()),
      );
    }
    this.scheduleReminder();
  }

  wake(): void {
    this.decider.wake(Date.now());
    this.scheduleReminder();
  }

  close(): void {
    clearTimeout(this.gatherTimer);
    clearTimeout(this.reminderTimer);
  }

  private isWanted(session: Session): boolean {
    return wantsAlert(session, this.state.settings.alerts, Date.now());
  }

  private flush(): void {
    const sessions = stillNews([...this.gathered.values()], this.state, Date.now());
    this.gathered.clear();
    this.gatherTimer = undefined;
    if (sessions.length === 0) return;
    this.sentAt = performance.now();
    this.send(alertFor(sessions));
  }

  private scheduleReminder(): void {
    clearTimeout(this.reminderTimer);
    const delay = this.state.settings.alerts.remindAfterSeconds * SECOND;
    const due = this.decider.firstReminderFrom() + delay;
    if (due === Infinity) return;
    const setAt = Date.now();
    const wait = Math.min(delay, Math.max(0, due - setAt));
    this.reminderTimer = setTimeout(() => {
      const now = Date.now();
      if (hasSlept(setAt, now, wait)) return this.wake();
      const sessions = this.decider
        .reminders(now, delay)
        .flatMap((uid) => this.state.session(uid) ?? [])
        .filter((session) => this.isWanted(session));
      if (sessions.length > 0) this.send({ kind: 'reminder', sessions });
      this.scheduleReminder();
    }, wait);
  }
}
