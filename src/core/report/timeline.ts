import { DEFAULT_THRESHOLDS } from '../state/thresholds.ts';
import { MINUTE, SECOND } from '../time.ts';
import { KeySet, KINDS, MOMENT, MOMENT_WIDTH } from './digest.ts';
import { ABANDONED_AFTER } from './period.ts';
import { cellsIn, type DigestedTranscript, type SessionFiles, type Transcript, uidOf } from './sessions.ts';
import { Overlay } from './stretches.ts';
import { UnendedStops } from './unended-stops.ts';

/** A transcript cannot say whether the CLI is still there to take an answer. */
const UNANSWERED_REQUEST = DEFAULT_THRESHOLDS.attentionWindowSeconds * SECOND;

/** A message that auto-resume sent shows in the transcript within this long. */
const DELIVERY = 2 * MINUTE;

/** A fork's history has been copied this long after its file was made. */
const COPYING = 5 * SECOND;

/** A message that auto-resume sent, which a transcript records as the user's own. */
export interface SentMessage {
  uid: string;
  at: number;
}

/** The start or the end of a turn. */
export interface TurnEdge {
  kind: number;
  at: number;
  resetsAt: number;
  transcript: Transcript;
  /** Null where no record says so. */
  place: number | null;
}

/** How one session spent its time. */
export interface Timeline {
  session: SessionFiles;
  stretches: Overlay;
  /** Only a recent session has these two. */
  edges: TurnEdge[];
  answered: { from: number; to: number }[];
  /** When its own files or its subagents' last showed progress. */
  lastAt: number;
  /** When the request that blocks it now began. */
  askingSince: number | null;
  /** Its CLI is known to have ended. */
  isGone: boolean;
}

export const isStart = (kind: number): boolean => kind === KINDS.prompt || kind === KINDS.automatic;
export const isStop = (kind: number): boolean => kind === KINDS.limited || kind === KINDS.error;

/** When the user prompted or answered any session, oldest first. */
export function userActionsIn(timelines: Timeline[], from: number, to: number): number[] {
  const times: number[] = [];
  for (const { edges, answered } of timelines) {
    for (const { kind, at } of edges) if (kind === KINDS.prompt) times.push(at);
    for (const request of answered) times.push(request.to);
  }
  return times.filter((at) => at >= from && at <= to).sort((a, b) => a - b);
}

/** Builds timelines one after another. A turn that a fork copied counts only for the first session that has it. */
class TimelineBuilder {
  readonly unended = new UnendedStops();
  private timeline!: Timeline;
  private isRecent = false;
  private sentAt: number[] = [];
  /** The latest ending that no turn has followed; its `at` is 0 when there is none. */
  private readonly end = { at: 0, isStop: false, resetsAt: 0 };

  constructor(
    private readonly seen: KeySet,
    private readonly now: number,
    private readonly sent: SentMessage[],
  ) {}

  build(session: SessionFiles, isRecent: boolean): Timeline {
    const stretches = new Overlay();
    const timeline: Timeline = {
      session,
      stretches,
      edges: [],
      answered: [],
      lastAt: 0,
      askingSince: null,
      isGone: false,
    };
    this.timeline = timeline;
    this.isRecent = isRecent;
    if (this.sent.length > 0) this.sentAt = this.sent.filter(({ uid }) => uid === uidOf(session)).map(({ at }) => at);
    for (const file of session.own) this.addFile(file);
    this.abandon();
    if (session.own.at(-1)?.digest.open === 'asking') {
      timeline.askingSince = timeline.lastAt;
      stretches.add('waiting', timeline.lastAt, Math.min(timeline.lastAt + UNANSWERED_REQUEST, this.now));
    }
    for (const file of session.subagents) this.addFile(file);
    return timeline;
  }

  /** No turn followed in time. Nobody waited for a result, and a limit cost only the time until its reset. */
  private abandon(): void {
    const { at, resetsAt, isStop } = this.end;
    const { stretches, session } = this.timeline;
    if (at > 0 && resetsAt > 0) stretches.add('stopped', at, Math.min(resetsAt, at + ABANDONED_AFTER, this.now));
    else if (at > 0 && isStop) this.unended.addStop(at, session.cwd, stretches);
    this.end.at = 0;
  }

  private addEdge(kind: number, at: number, resetsAt: number): void {
    const { end } = this;
    if (!isStart(kind)) {
      // A stop lasts until the next turn, whatever else is written before then.
      if (end.at > 0 && end.isStop) return;
      end.at = at;
      end.isStop = isStop(kind);
      end.resetsAt = resetsAt;
    } else if (end.at === 0 || at - end.at > ABANDONED_AFTER) this.abandon();
    else {
      if (end.isStop || kind === KINDS.prompt)
        this.timeline.stretches.add(end.isStop ? 'stopped' : 'waiting', end.at, at);
      end.at = 0;
    }
  }

  /** Each message accounts for one prompt. */
  private wasSent(at: number): boolean {
    const index = this.sentAt.findIndex((sent) => sent <= at && at - sent <= DELIVERY);
    if (index >= 0) this.sentAt.splice(index, 1);
    return index >= 0;
  }

  private addFile({ transcript, digest }: DigestedTranscript): void {
    const { moments, parent } = digest;
    const { timeline } = this;
    const { createdAt } = transcript;
    let { lastAt } = timeline;
    let isCopy = false;
    for (let row = 0; row < moments.length; row += MOMENT_WIDTH) {
      const kind = moments[row + MOMENT.kind] as number;
      const mark = moments[row + MOMENT.mark] as number;
      if (isStart(kind)) isCopy = mark !== 0 && !this.seen.add(mark);
      let at = moments[row + MOMENT.at] as number;
      const until = moments[row + MOMENT.until] as number;
      if (isCopy) {
        // A turn can go on in the file that it was copied to.
        if (isStart(kind) || createdAt === 0 || (kind === KINDS.work ? until : at) < createdAt + COPYING) continue;
        at = Math.max(at, createdAt);
      }
      lastAt = Math.max(lastAt, kind === KINDS.work || kind === KINDS.asking ? until : at);
      if (kind === KINDS.work) timeline.stretches.add('working', at, until);
      else if (kind === KINDS.asking) {
        timeline.stretches.add('waiting', at, until);
        this.unended.addUserAction(until);
        if (this.isRecent) timeline.answered.push({ from: at, to: until });
      } else if (parent === null) {
        const edge = kind === KINDS.prompt && this.sentAt.length > 0 && this.wasSent(at) ? KINDS.automatic : kind;
        this.addEdge(edge, at, until);
        if (edge === KINDS.prompt) this.unended.addUserAction(at);
        else if (edge === KINDS.automatic) this.unended.addAutomaticTurn(at, timeline.session.cwd);
        if (this.isRecent) timeline.edges.push({ kind: edge, at, resetsAt: until, transcript, place: mark });
      }
    }
    timeline.lastAt = lastAt;
  }
}

export function timelinesOf(
  sessions: SessionFiles[],
  isRecent: (session: SessionFiles) => boolean,
  now: number,
  sent: SentMessage[],
): Timeline[] {
  const builder = new TimelineBuilder(new KeySet(cellsIn(sessions, 'moments') / MOMENT_WIDTH), now, sent);
  const timelines = sessions.map((session) => builder.build(session, isRecent(session)));
  builder.unended.count(now);
  return timelines;
}
