import { type Alert, AlertDecider, alertFor } from '../../core/alerts/alerts.ts';
import { isSameNews } from '../../core/alerts/attention.ts';
import { wantsAlert } from '../../core/alerts/mutes.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Session, Snapshot } from '../../core/snapshot.ts';
import { SECOND } from '../../core/time.ts';

/** The first alert waits only for sessions that change in the same instant. Those right behind it go out together. */
const GATHER = 80;
const LEAST_GAP = SECOND;

/** Turns snapshots into alerts, at the right moments. */
export class Alerting {
  private readonly decider = new AlertDecider();
  private gathered: Session[] = [];
  private sentAt = -Infinity;
  private gatherTimer: NodeJS.Timeout | undefined;
  private reminderTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly state: { snapshot: Snapshot; settings: Settings },
    private readonly send: (alert: Alert) => void,
  ) {}

  update(): void {
    const news = this.decider.newsIn(this.state.snapshot, Date.now(), (session) => this.isWanted(session));
    if (news.length > 0) {
      this.gathered.push(...news);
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
    const { gathered } = this;
    this.gathered = [];
    this.gatherTimer = undefined;
    const sessions = this.state.snapshot.sessions.filter((session) =>
      gathered.some((told) => isSameNews(told, session)),
    );
    if (sessions.length === 0) return;
    this.sentAt = performance.now();
    this.send(alertFor(sessions));
  }

  private scheduleReminder(): void {
    clearTimeout(this.reminderTimer);
    const delay = this.state.settings.alerts.remindAfterSeconds * SECOND;
    const due = this.decider.firstReminderFrom(this.state.snapshot) + delay;
    if (due === Infinity) return;
    this.reminderTimer = setTimeout(
      () => {
        const now = Date.now();
        // A timer that is this late has slept.
        if (now - due > 10 * SECOND) return this.wake();
        const sessions = this.decider
          .reminders(this.state.snapshot, now, delay)
          .filter((session) => this.isWanted(session));
        if (sessions.length > 0) this.send({ kind: 'reminder', sessions });
        this.scheduleReminder();
      },
      Math.min(delay, Math.max(0, due - Date.now())),
    );
  }
}
