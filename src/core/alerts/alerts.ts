import type { Message } from '../messages/message.ts';
import { isRequest, type Session, type Source } from '../snapshot.ts';
import { MINUTE, SECOND } from '../time.ts';
import { attentionOf, isSameNews, newsOf } from './attention.ts';
import { rowKeyOf } from './fold.ts';

const SHORT_TURN = 5 * SECOND;
const REMEMBERED_NEWS = 8;
const REMEMBERED_SESSIONS = 5000;
/** A script's failures are one piece of news while they keep coming this close, in one folder or in any. */
const FAILURES_APART = { inFolder: 30 * MINUTE, anywhere: MINUTE };

/** One notification. Sessions that raise one at the same moment share it. */
export interface Alert {
  kind: 'your-turn' | 'stalled' | 'reminder';
  sessions: Session[];
}

/** News that is not a session's change of state, such as a resume's result. */
export interface Notice {
  /** Says what happened in our own words alone, so it is safe on a lock screen or a phone. */
  title: Message;
  body: Message;
  session: Session | null;
}

interface Heard {
  /** The latest news comes last. */
  news: string[];
  current: string;
  /** The last one asked. */
  sideQuestion: string | null;
}

/** Decides, from one change after another, which deserve an alert. */
export class AlertDecider {
  private readonly sourcesSince = new Map<string, number>();
  private readonly heard = new Map<string, Heard>();
  /** Since when each announced approval has been ignored. */
  private readonly ignoredSince = new Map<string, number>();
  /** The reset of the limit that each source last announced. */
  private readonly limits = new Map<string, number>();
  /** When a script's run last failed in each folder. */
  private readonly failures = new Map<string, number>();

  /** Those of the changed sessions that have news. A source's first sessions have none. */
  newsIn(changed: Session[], sources: Source[], now: number, isWanted: (session: Session) => boolean): Session[] {
    const news = changed.filter(
      (session) =>
        this.hear(session, now) &&
        isWanted(session) &&
        this.isFirstAtLimit(session, now) &&
        this.isFirstFailure(session, now),
    );
    for (const { id } of sources) if (!this.sourcesSince.has(id)) this.sourcesSince.set(id, now);
    // Sessions are remembered while out of sight, so that a link that comes back repeats nothing.
    for (const uid of this.heard.keys()) {
      if (this.heard.size <= REMEMBERED_SESSIONS) break;
      this.heard.delete(uid);
    }
    return news;
  }

  /** The `uid`s of approvals that have been ignored for `delay`. Each is returned once. */
  reminders(now: number, delay: number): string[] {
    const due = [...this.ignoredSince].flatMap(([uid, since]) => (now - since >= delay ? uid : []));
    for (const uid of due) this.ignoredSince.delete(uid);
    return due;
  }

  /** When the wait for the next reminder began. */
  firstReminderFrom(): number {
    return Math.min(...this.ignoredSince.values());
  }

  /** Time asleep is not time spent ignoring a request. */
  wake(now: number): void {
    for (const uid of this.ignoredSince.keys()) this.ignoredSince.set(uid, now);
  }

  private hear(session: Session, now: number): boolean {
    const { uid, reason, state, source, since } = session;
    const current = newsOf(session);
    const before = this.heard.get(uid);
    const sideQuestion = session.sideQuestion ?? before?.sideQuestion ?? null;
    const hasAsked = sideQuestion !== (before?.sideQuestion ?? null);
    const hasMoved = before?.current !== current;
    if (!hasMoved && !hasAsked) return false;
    const earlier = before?.news ?? [];
    const news = hasMoved && state !== 'working' ? [...earlier, current].slice(-REMEMBERED_NEWS) : earlier;
    this.heard.delete(uid);
    this.heard.set(uid, { news, current, sideQuestion });
    // One call can raise several requests, so a request is news whenever it comes back.
    const isRepeat = !isRequest(reason) && earlier.includes(current);
    const wasWitnessed =
      before !== undefined || Date.parse(since) >= (this.sourcesSince.get(source) ?? Infinity) - SECOND;
    const isNews = wasWitnessed && hasMoved && !isRepeat && deservesAlert(session);
    if (hasMoved) this.ignoredSince.delete(uid);
    if (isNews && reason === 'approval') this.ignoredSince.set(uid, now);
    return isNews || (wasWitnessed && hasAsked && state !== 'idle');
  }

  /** All the sessions that meet one limit are one piece of news. */
  private isFirstAtLimit({ reason, source, resetsAt }: Session, now: number): boolean {
    if (reason !== 'limited' || resetsAt === null) return true;
    const reset = Date.parse(resetsAt);
    if (reset > now && Math.abs((this.limits.get(source) ?? 0) - reset) <= MINUTE) return false;
    this.limits.set(source, reset);
    return true;
  }

  private isFirstFailure(session: Session, now: number): boolean {
    if (attentionOf(session) !== 'failed-run') return true;
    for (const [folder, at] of this.failures) if (now - at >= FAILURES_APART.inFolder) this.failures.delete(folder);
    const folder = rowKeyOf(session);
    const isFirst = !this.failures.has(folder) && now - Math.max(...this.failures.values()) >= FAILURES_APART.anywhere;
    this.failures.set(folder, now);
    return isFirst;
  }
}

function deservesAlert(session: Session): boolean {
  const { state, reason, needsYou, surface, since, turnStartedAt, trigger, background, automatic } = session;
  if (state === 'idle' || !needsYou) return false;
  // Neither of these is the end of a turn.
  if (isRequest(reason) || reason === 'silent') return true;
  // Auto-resume announces how its own turn ends.
  if (trigger?.startedTurn) return false;
  if (reason !== 'done') return true;
  if (surface === 'headless' || background?.wakesAt) return false;
  // Someone who typed a prompt a moment ago is still there, but nobody typed an automatic turn's.
  return automatic || Date.parse(since) - (turnStartedAt ? Date.parse(turnStartedAt) : 0) >= SHORT_TURN;
}

/** Whether what `told` was announced for still waits for the user. */
export const stillStands = (told: Session, current: Session | undefined): current is Session =>
  current !== undefined &&
  (told.needsYou
    ? current.needsYou && isSameNews(told, current)
    : told.sideQuestion !== null && current.sideQuestion === told.sideQuestion);

export const alertFor = (sessions: Session[]): Alert => ({
  kind: sessions.some((session) => session.state === 'stalled') ? 'stalled' : 'your-turn',
  sessions,
});
