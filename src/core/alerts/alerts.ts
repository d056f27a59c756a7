import type { Message } from '../messages/message.ts';
import { isRequest, type Session, type Snapshot } from '../snapshot.ts';
import { MINUTE, SECOND } from '../time.ts';
import { newsOf } from './attention.ts';

const SHORT_TURN = 5 * SECOND;
const REMEMBERED_NEWS = 8;
const REMEMBERED_SESSIONS = 5000;

/** One notification. Sessions that raise one at the same moment share it. */
export interface Alert {
  kind: 'your-turn' | 'stalled' | 'reminder';
  sessions: Session[];
}

/** News that is not a session's change of state, such as a resume's result. */
export interface Notice {
  /** Says what happened in our own words alone, so it is safe on a lock screen or a phone. */
  title: string | Message;
  body: string | Message;
  session: Session | null;
}

interface Heard {
  /** The latest news comes last. */
  news: string[];
  current: string;
  remindFrom: number | null;
}

/** Decides, from one snapshot after another, which changes deserve an alert. */
export class AlertDecider {
  private readonly sourcesSince = new Map<string, number>();
  private readonly heard = new Map<string, Heard>();
  /** The reset of the limit that each source last announced. */
  private readonly limits = new Map<string, number>();

  /** The sessions that have news in this snapshot. A source's first snapshot has none. */
  newsIn(snapshot: Snapshot, now: number, isWanted: (session: Session) => boolean): Session[] {
    const news = snapshot.sessions.filter(
      (session) => this.hear(session, now) && isWanted(session) && this.isFirstAtLimit(session, now),
    );
    for (const { id } of snapshot.sources) if (!this.sourcesSince.has(id)) this.sourcesSince.set(id, now);
    // Sessions are remembered while out of sight, so that a link that comes back repeats nothing.
    for (const uid of this.heard.keys()) {
      if (this.heard.size <= REMEMBERED_SESSIONS) break;
      this.heard.delete(uid);
    }
    return news;
  }

  /** Approvals that have been ignored for `delay`. Each is returned once. */
  reminders(snapshot: Snapshot, now: number, delay: number): Session[] {
    return snapshot.sessions.filter((session) => {
      const heard = this.heard.get(session.uid);
      if (!heard || now - (heard.remindFrom ?? Infinity) < delay) return false;
      heard.remindFrom = null;
      return true;
    });
  }

  /** When the wait for the next reminder began. */
  firstReminderFrom(snapshot: Snapshot): number {
    return Math.min(...snapshot.sessions.map((session) => this.heard.get(session.uid)?.remindFrom ?? Infinity));
  }

  /** Time asleep is not time spent ignoring a prompt. */
  wake(now: number): void {
    for (const heard of this.heard.values()) if (heard.remindFrom !== null) heard.remindFrom = now;
  }

  private hear(session: Session, now: number): boolean {
    const current = newsOf(session);
    const before = this.heard.get(session.uid);
    if (before?.current === current) return false;
    // One call can raise several prompts, so a prompt is news whenever it comes back.
    const isRepeat = !isRequest(session.reason) && (before?.news.includes(current) ?? false);
    const watchedFrom = this.sourcesSince.get(session.source) ?? Infinity;
    const wasWitnessed = before !== undefined || Date.parse(session.since) >= watchedFrom - SECOND;
    const isNews = wasWitnessed && !isRepeat && deservesAlert(session);
    const earlier = before?.news ?? [];
    this.heard.delete(session.uid);
    this.heard.set(session.uid, {
      news: session.state === 'working' ? earlier : [...earlier, current].slice(-REMEMBERED_NEWS),
      current,
      remindFrom: isNews && session.reason === 'approval' ? now : null,
    });
    return isNews;
  }

  /** All the sessions that meet one limit are one piece of news. */
  private isFirstAtLimit({ reason, source, resetsAt }: Session, now: number): boolean {
    if (reason !== 'limited' || resetsAt === null) return true;
    const reset = Date.parse(resetsAt);
    if (reset > now && Math.abs((this.limits.get(source) ?? 0) - reset) <= MINUTE) return false;
    this.limits.set(source, reset);
    return true;
  }
}

function deservesAlert({ state, reason, needsYou, surface, since, turnStartedAt }: Session): boolean {
  if (state === 'idle' || !needsYou) return false;
  if (reason !== 'done') return true;
  return surface !== 'headless' && Date.parse(since) - (turnStartedAt ? Date.parse(turnStartedAt) : 0) >= SHORT_TURN;
}

export const alertFor = (sessions: Session[]): Alert => ({
  kind: sessions.some((session) => session.state === 'stalled') ? 'stalled' : 'your-turn',
  sessions,
});
