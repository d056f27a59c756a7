import { isRequest, type Session, type Source } from '../../core/snapshot.ts';
import { NO_SIGNAL } from '../../core/state/evidence.ts';
import type { FollowedSession, Surroundings } from '../../core/state/followed-session.ts';
import { listedUntil } from '../../core/state/row.ts';
import { SECOND } from '../../core/time.ts';
import { providerOf } from '../providers/index.ts';
import type { LiveProbe, SessionStore } from '../providers/provider.ts';
import { Families } from './families.ts';
import { Repositories } from './repositories.ts';
import { Requests } from './requests.ts';
import { SourceRows } from './source-rows.ts';
import { VitalsWatch } from './vitals.ts';

interface Options {
  store: SessionStore;
  probe: LiveProbe | undefined;
  isPinned: ((id: string) => boolean) | undefined;
  isInAHurry: boolean;
  /** Something was learned between looks. */
  onNews(): void;
}

const isBusy = ({ judgement }: FollowedSession): boolean =>
  judgement !== null && (judgement.state === 'working' || (isRequest(judgement.verdict.reason) && judgement.needsYou));

/** Whether its row can change with no record, signal or known moment. That of a plain turn or result cannot. */
function mayDrift({ judgement, vitals, reading }: FollowedSession): boolean {
  if (!judgement || vitals.isSuspended || vitals.traffic === 'flowing') return true;
  if (judgement.state === 'idle' && !judgement.needsYou) return false;
  const { turn, details } = reading ?? {};
  if (details?.tasks?.length || turn?.calls.some(({ kind }) => kind === 'subagent')) return true;
  return judgement.verdict.reason !== 'done' && !(judgement.state === 'working' && turn?.ending === null);
}

/** Keeps the rows of one source true, by judging only the sessions whose evidence has changed or whose time has come. */
export class RowKeeper {
  readonly rows = new SourceRows();
  readonly requests: Requests;
  readonly vitals: VitalsWatch;
  /** Those whose records can change at any moment. */
  readonly liveOnes = new Set<FollowedSession>();
  /** Those at work or at a request, whose process could end without a trace on disk. */
  readonly busyOnes = new Set<FollowedSession>();
  /** To be judged at the next update. */
  readonly stale = new Set<FollowedSession>();
  /** When time alone may next change a row. */
  dueAt = Infinity;
  /** Those whose subagents' files, which raise no events, must be read at each update. */
  private readonly delegating = new Set<FollowedSession>();
  private readonly families: Families;
  private readonly repositories = new Repositories();

  constructor(
    private readonly source: Source,
    private readonly sessions: ReadonlyMap<string, FollowedSession>,
    private readonly options: Options,
  ) {
    const onLearned = (id: string): void => {
      const session = sessions.get(id);
      if (session) this.stale.add(session);
      options.onNews();
    };
    this.families = new Families(sessions);
    this.requests = new Requests(providerOf(source.provider), source, onLearned);
    this.vitals = new VitalsWatch(this.busyOnes, ({ id }) => onLearned(id), options.isInAHurry);
  }

  /** Its reading or its signals have changed. */
  noteChange(session: FollowedSession): void {
    for (const affected of [session, ...this.families.note(session)]) this.stale.add(affected);
  }

  /** Marks those whose time has come, and with `isPoll` those that can change with no such time. */
  markDue(now: number, isPoll: boolean): void {
    for (const session of this.delegating) this.stale.add(session);
    if (!isPoll && now < this.dueAt) return;
    if (isPoll) for (const session of this.busyOnes) if (!this.stale.has(session)) this.vitals.ask(session, now);
    this.dueAt = Infinity;
    for (const session of this.sessions.values()) {
      if (session.dueAt <= now || (isPoll && mayDrift(session))) this.stale.add(session);
      else this.dueAt = Math.min(this.dueAt, session.dueAt);
    }
  }

  remove(session: FollowedSession, now: number): void {
    this.place(session, null, now);
    this.families.remove(session);
    for (const members of [this.liveOnes, this.busyOnes, this.delegating]) members.delete(session);
  }

  /** With `isUnseen`, nobody has been shown the rows yet. */
  async update(moment: Pick<Surroundings, 'now' | 'thresholds' | 'atOnce'>, isUnseen: boolean): Promise<void> {
    const successorOf = (session: FollowedSession): string | null => this.families.successorOf(session);
    const around = { ...moment, others: this.sessions, successorOf };
    const heads = new Set<FollowedSession>();
    for (const session of this.stale) {
      const head = this.sessions.get(session.id) === session && this.families.headOf(session);
      if (head) heads.add(head);
      if (head === session || head === false) continue;
      // A subagent's lock appears before the file that tells what it is.
      session.forgetVerdict();
      this.place(session, null, around.now);
    }
    this.stale.clear();
    for (const session of heads) {
      await this.gatherSubagents(session, around);
      session.label = this.options.probe?.labelOf?.(session.id) ?? {};
      this.vitals.review(session, around.now);
      const row = session.judge(around);
      this.place(session, row, around.now);
      const successor = this.sessions.get(row?.movedTo ?? '');
      // Adding it anew has this loop come to it again.
      if (successor?.inherit(session)) {
        if (isUnseen) successor.forgetVerdict();
        heads.delete(successor);
        heads.add(successor);
      }
    }
    for (const session of heads) this.vitals.ask(session, around.now);
  }

  /** Reads those that could still be at work. */
  private async gatherSubagents(session: FollowedSession, { now, thresholds }: Surroundings): Promise<void> {
    const recently =
      now - (thresholds.commandAllowanceSeconds + thresholds.stallAfterSeconds + thresholds.stallCapSeconds) * SECOND;
    // Work that outlasts its turn can wait for hours at a limit.
    const since = Math.min(recently, session.reading?.turn?.isDone ? session.reading.turn.activityDate : Infinity);
    const readings = session.mayDelegate ? await this.options.store.subagentsOf?.(session.id, since) : undefined;
    const own = readings?.map((reading) => ({ id: null, reading, live: NO_SIGNAL }));
    session.subagents = [
      ...(own ?? session.subagents.filter(({ id }) => id === null)),
      ...this.families.descendantsOf(session),
    ];
  }

  private place(session: FollowedSession, row: Session | null, now: number): void {
    const until = row ? listedUntil(row, session.reading, this.options.isPinned?.(session.id) ?? false) : 0;
    const listed = row && until > now && !session.label.isElsewhere ? this.requests.addTo(row, session) : null;
    if (!listed) this.requests.release(session.id);
    else session.dueAt = Math.min(session.dueAt, until);
    this.rows.set(session.id, listed && this.source.host === null ? this.repositories.addTo(listed) : listed);
    this.dueAt = Math.min(this.dueAt, session.dueAt);
    setMember(this.liveOnes, session, session.isLive);
    const hasSubagents = session.judgement?.verdict.reason === 'subagents' || session.subagents.length > 0;
    setMember(this.delegating, session, session.isLive && session.mayDelegate && hasSubagents);
    setMember(this.busyOnes, session, isBusy(session));
  }
}

export function setMember<Member>(members: Set<Member>, member: Member, isMember: boolean): void {
  if (isMember) members.add(member);
  else members.delete(member);
}
