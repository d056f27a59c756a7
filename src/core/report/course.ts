import { DEFAULT_THRESHOLDS } from '../state/thresholds.ts';
import { MINUTE, SECOND } from '../time.ts';
import { KeySet, KINDS, MOMENT, MOMENT_WIDTH } from './digest.ts';
import { ABANDONED_AFTER } from './period.ts';
import type { Activity, Stretch } from './report.ts';
import { cellsIn, type SessionFiles, type Transcript, uidOf } from './sessions.ts';
import type { Overlay } from './stretches.ts';

/** A transcript cannot say whether the CLI is still there to take an answer. */
const UNANSWERED_PROMPT = DEFAULT_THRESHOLDS.attentionWindowSeconds * SECOND;

/** A message that auto-resume sent shows in the transcript within this long. */
const DELIVERY = 2 * MINUTE;

/** A message that auto-resume sent, which a transcript records as the user's own. */
export interface SentMessage {
  uid: string;
  at: number;
}

/** The start or the end of a turn. */
export interface Turning {
  kind: number;
  at: number;
  resetsAt: number;
  file: Transcript;
  place: number;
}

/** How one session spent its time. Its stretches may overlap. */
export interface Course {
  session: SessionFiles;
  stretches: Stretch[];
  turnings: Turning[];
  /** When its own files or its subagents' last showed progress. */
  lastAt: number;
  /** Its CLI is known to have ended. */
  isGone: boolean;
}

export const isStart = (kind: number): boolean => kind === KINDS.prompt || kind === KINDS.automatic;
export const isStop = (kind: number): boolean => kind === KINDS.limited || kind === KINDS.error;

/** When the user started turns, in any session, oldest first. */
export const promptsSince = (courses: Course[], from: number, to: number): number[] =>
  courses
    .flatMap(({ turnings }) => turnings.filter(({ kind, at }) => kind === KINDS.prompt && at >= from && at <= to))
    .map(({ at }) => at)
    .sort((a, b) => a - b);

/** Follows sessions one after another. A turn that a fork copied counts only for the first that has it. */
class Follower {
  private course!: Course;
  private isDetailed = false;
  private sentAt: number[] = [];
  /** The latest ending that no turn has followed; its `at` is 0 when there is none. */
  private readonly end = { at: 0, isStop: false, resetsAt: 0 };

  constructor(
    private readonly overlay: Overlay,
    private readonly seen: KeySet,
    private readonly now: number,
    private readonly sent: SentMessage[],
  ) {}

  follow(session: SessionFiles, isDetailed: boolean): Course {
    this.course = { session, stretches: [], turnings: [], lastAt: 0, isGone: false };
    this.isDetailed = isDetailed;
    this.sentAt = this.sent.filter(({ uid }) => uid === uidOf(session)).map(({ at }) => at);
    for (const file of session.own) this.addFile(file);
    this.abandon();
    const askedAt = this.course.lastAt;
    if (session.own.at(-1)?.digest.open === 'asking')
      this.add('waiting', askedAt, Math.min(askedAt + UNANSWERED_PROMPT, this.now));
    for (const file of session.subagents) this.addFile(file);
    return this.course;
  }

  private add(kind: Activity, from: number, to: number): void {
    this.overlay.add(kind, from, to);
    if (this.isDetailed) this.course.stretches.push({ kind, from, to });
  }

  /** No turn followed in time, so all that was lost is the wait for a limit's reset. */
  private abandon(): void {
    const { at, resetsAt } = this.end;
    if (at > 0 && resetsAt > 0) this.add('stopped', at, Math.min(resetsAt, at + ABANDONED_AFTER, this.now));
    this.end.at = 0;
  }

  private turn(kind: number, at: number, resetsAt: number): void {
    const { end } = this;
    if (!isStart(kind)) {
      // A stop lasts until the next turn, whatever else is written before then.
      if (end.at > 0 && end.isStop) return;
      end.at = at;
      end.isStop = isStop(kind);
      end.resetsAt = resetsAt;
    } else if (end.at === 0 || at - end.at > ABANDONED_AFTER) this.abandon();
    else {
      if (end.isStop || kind === KINDS.prompt) this.add(end.isStop ? 'stopped' : 'waiting', end.at, at);
      end.at = 0;
    }
  }

  /** Each message accounts for one prompt. */
  private wasSent(at: number): boolean {
    const index = this.sentAt.length > 0 ? this.sentAt.findIndex((sent) => sent <= at && at - sent <= DELIVERY) : -1;
    if (index >= 0) this.sentAt.splice(index, 1);
    return index >= 0;
  }

  private addFile(file: Transcript): void {
    const { moments, parent } = file.digest;
    const { course } = this;
    let isCopy = false;
    for (let row = 0; row < moments.length; row += MOMENT_WIDTH) {
      const kind = moments[row + MOMENT.kind] as number;
      const mark = moments[row + MOMENT.mark] as number;
      if (isStart(kind)) isCopy = mark !== 0 && !this.seen.add(mark);
      if (isCopy) continue;
      const at = moments[row + MOMENT.at] as number;
      const until = moments[row + MOMENT.until] as number;
      const isStretch = kind === KINDS.work || kind === KINDS.asking;
      course.lastAt = Math.max(course.lastAt, isStretch ? until : at);
      if (kind === KINDS.work) this.add('working', at, until);
      else if (isStretch) {
        if (until - at <= ABANDONED_AFTER) this.add('waiting', at, until);
      } else if (parent === null) {
        const turned = kind === KINDS.prompt && this.wasSent(at) ? KINDS.automatic : kind;
        this.turn(turned, at, until);
        if (this.isDetailed) course.turnings.push({ kind: turned, at, resetsAt: until, file, place: mark });
      }
    }
  }
}

/** Lays every session's time on the overlay, and returns the courses of those that were active after `detailFrom`. */
export function coursesOf(
  sessions: SessionFiles[],
  overlay: Overlay,
  detailFrom: number,
  now: number,
  sent: SentMessage[],
): Course[] {
  const follower = new Follower(overlay, new KeySet(cellsIn(sessions, 'moments') / MOMENT_WIDTH), now, sent);
  const courses: Course[] = [];
  for (const session of sessions) {
    const isDetailed = session.all.some(({ digest }) => digest.lastAt >= detailFrom);
    const course = follower.follow(session, isDetailed);
    if (isDetailed) courses.push(course);
  }
  return courses;
}
