import { randomBytes } from 'node:crypto';
import {
  type Board,
  latestRunsOf,
  type RunRow,
  runRow,
  type TriggerRow,
  triggerRow,
  wantsAwake,
} from '../../core/auto-resume/board.ts';
import { describeObstacle, refusalOf } from '../../core/auto-resume/describe.ts';
import {
  addTrigger,
  findTrigger,
  moveTrigger,
  newTrigger,
  removeTrigger,
  setEnabled,
  withChoices,
} from '../../core/auto-resume/ledger.ts';
import { whatNext } from '../../core/auto-resume/next.ts';
import { addOneClick, cancelForSession, cancelNight, oneClickChoices } from '../../core/auto-resume/one-click.ts';
import { type Facts, obstacleAhead, reasonToHoldOff } from '../../core/auto-resume/plan.ts';
import { asClosed, previewOf } from '../../core/auto-resume/preview.ts';
import { isFailure, isOpen, openRunOf, triggerOf } from '../../core/auto-resume/runs.ts';
import {
  type ChoicesInput,
  type Ledger,
  parseChoices,
  type Run,
  type Target,
  type Trigger,
} from '../../core/auto-resume/trigger.ts';
import { noteObstacles, notePromise } from '../../core/auto-resume/upkeep.ts';
import { failure, type Message } from '../../core/messages/message.ts';
import type { Problem, Session, Snapshot } from '../../core/snapshot.ts';
import { loadSettings } from '../settings/settings-file.ts';
import { isInSettings } from './account-folders.ts';
import { fire } from './fire.ts';
import { Follower } from './follow.ts';
import { inspect } from './inspect.ts';
import { canResume } from './resumers.ts';
import { digestOf } from './run-folder.ts';
import { type Found, SessionFinder } from './session-finder.ts';
import { stopRun } from './stop-run.ts';
import { changeLedger, ledgerProblems, readLedger } from './store.ts';

type Changes = Partial<ChoicesInput>;

/** What was done, or the draft whose confirmation is still owed, in which case nothing was. */
export type IfAgreed<Result> = { done: Result } | { owed: TriggerRow };

const edited = (trigger: Trigger, changes: Changes): Trigger =>
  withChoices(trigger, parseChoices({ ...trigger, ...changes }), Date.now());

/**
 * Everything that a view can do with triggers; `watchLedger` tells it of changes. A method rejects with a message for
 * the user. Where a preview has a `confirmation`, going on needs its digest back as `agreedTo`, so that the user has
 * seen the command that is confirmed. An `id` may be the start of a trigger's id or of its session's.
 */
export class Triggers {
  private readonly finder: SessionFinder;
  private readonly follower: Follower;

  constructor(private readonly watcher: { snapshot: Snapshot }) {
    this.finder = new SessionFinder(watcher);
    this.follower = new Follower(this.finder);
  }

  /** The sessions that can take a trigger. */
  sessions(): Session[] {
    return this.watcher.snapshot.sessions.filter(
      (session) => !session.archived && !session.movedTo && refusalOf(session, canResume(session.provider)) === null,
    );
  }

  async list(): Promise<Board> {
    const ledger = readLedger();
    await this.finder.cover(ledger.triggers);
    const triggers: TriggerRow[] = [];
    for (const trigger of ledger.triggers) triggers.push(await this.rowOf(trigger));
    const waiting = triggers.some(({ nextRunAt, running }) => nextRunAt !== null || running);
    return {
      triggers,
      latestRuns: latestRunsOf(ledger).map((run) => this.runRow(run)),
      waiting,
      keepAwake: wantsAwake(ledger),
    };
  }

  wantsAwake(): boolean {
    return wantsAwake(readLedger());
  }

  problems(): Problem[] {
    return ledgerProblems();
  }

  async get(id: string): Promise<TriggerRow> {
    return this.rowOf(findTrigger(readLedger(), id));
  }

  async preview(session: Session, choices: Changes): Promise<TriggerRow> {
    return this.rowOf(await this.draft(session, choices));
  }

  async previewEdit(id: string, changes: Changes): Promise<TriggerRow> {
    return this.rowOf(edited(findTrigger(readLedger(), id), changes));
  }

  async add(session: Session, choices: Changes, agreedTo: string | null): Promise<IfAgreed<TriggerRow>> {
    return this.ifAgreed(await this.draft(session, choices), agreedTo, async (trigger) => {
      await this.change(trigger, (ledger) => addTrigger(ledger, { ...trigger }));
      return this.get(trigger.id);
    });
  }

  /** For a click in the popover: with `awakeHours` for the night, else for the limit that the session has met. */
  async arm(session: Session, awakeHours: number | null, agreedTo: string | null): Promise<IfAgreed<void>> {
    const draft = await this.draft(session, oneClickChoices(session, awakeHours, Date.now()));
    return this.ifAgreed({ ...draft, madeBy: awakeHours === null ? 'row' : 'tonight' }, agreedTo, (trigger) =>
      this.change(trigger, (ledger) => addOneClick(ledger, { ...trigger }, Date.now())),
    );
  }

  /** With no changes, it records a confirmation that has become due. */
  async edit(id: string, changes: Changes, agreedTo: string | null): Promise<IfAgreed<TriggerRow>> {
    return this.ifAgreed(edited(findTrigger(readLedger(), id), changes), agreedTo, async (draft) => {
      const { message, skipApprovals, confirmed } = draft;
      await this.changeOne(draft.id, (trigger) =>
        Object.assign(trigger, edited(trigger, { ...changes, message, skipApprovals }), { confirmed }),
      );
      return this.get(draft.id);
    });
  }

  cancelForSession(uid: string): Promise<void> {
    return changeLedger((ledger) => cancelForSession(ledger, uid, Date.now()));
  }

  cancelNight(): Promise<void> {
    return changeLedger((ledger) => cancelNight(ledger, Date.now()));
  }

  /** `index` counts from 0. */
  move(id: string, index: number): Promise<void> {
    return this.changeOne(id, (trigger, ledger) => moveTrigger(ledger, trigger, index));
  }

  setEnabled(id: string, enabled: boolean): Promise<void> {
    return this.changeOne(id, (trigger, ledger) => setEnabled(ledger, trigger, enabled, Date.now()));
  }

  remove(id: string): Promise<void> {
    return this.changeOne(id, (trigger, ledger) => removeTrigger(ledger, trigger));
  }

  /** Why a run would be skipped this moment. */
  async holdOff(id: string): Promise<Message | null> {
    const trigger = findTrigger(readLedger(), id);
    const session = (await this.finder.find(trigger))?.session;
    const look = { rows: this.finder.rowsOf(trigger), due: null, retry: undefined, now: Date.now() };
    const reason = session && reasonToHoldOff(session, look);
    return reason ? describeObstacle(reason, trigger, this.finder.view) : null;
  }

  /** Sends now, and resolves once that is done. The process that leads follows the run from there. */
  async run(id: string): Promise<RunRow> {
    return this.fireNow(findTrigger(readLedger(), id), 'manual');
  }

  /** Sends what the trigger whose run failed would have sent, or else the usual message. */
  async resumeNow(session: Session, agreedTo: string | null): Promise<IfAgreed<RunRow>> {
    const ledger = readLedger();
    const last = ledger.attempts.findLast(({ uid, triggerId }) => uid === session.uid && triggerId !== '');
    const isUnfinished =
      last &&
      (isFailure(last) || last.retryAt !== null) &&
      (last.endedAt ?? 0) >= Date.parse(session.turnStartedAt ?? session.since);
    const failed = isUnfinished ? triggerOf(ledger, last) : undefined;
    const trigger = failed ?? (await this.draft(session, { mode: 'after-reset' }));
    return this.ifAgreed({ ...trigger, id: '' }, agreedTo, (agreed) => this.fireNow(agreed, 'manual'));
  }

  /** Starts the session's next turn with the user's own words. */
  async reply(session: Session, message: string, agreedTo: string | null): Promise<IfAgreed<RunRow>> {
    const draft = await this.draft(session, { mode: 'after-reset', message });
    return this.ifAgreed({ ...draft, id: '' }, agreedTo, (agreed) => this.fireNow(agreed, 'reply'));
  }

  /** Brings open runs up to date. Only a view that may be alone needs it: the process that leads does it anyway. */
  async follow(): Promise<void> {
    const open = readLedger().attempts.filter(isOpen);
    this.follower.keepOnly(open);
    for (const run of open) await this.follower.advance(run).catch(() => null);
  }

  /** Null once it has left the history. */
  runOf(id: string): RunRow | null {
    const run = readLedger().attempts.find((each) => each.id === id);
    return run ? this.runRow(run) : null;
  }

  async stop(id: string): Promise<void> {
    const { uid } = findTrigger(readLedger(), id);
    await this.stopSession(uid);
  }

  async stopSession(uid: string): Promise<void> {
    const run = openRunOf(readLedger(), uid);
    if (!run) throw failure({ code: 'no-run-going' });
    await stopRun(this.finder, run);
  }

  private runRow(run: Run): RunRow {
    return runRow(run, this.finder.view, Date.now());
  }

  private async fireNow(trigger: Trigger, kind: 'manual' | 'reply'): Promise<RunRow> {
    const run = await fire(this.finder, trigger, { due: null, kind });
    if (!run) throw failure({ code: 'trigger-gone' });
    return this.runRow(run);
  }

  /** What the change makes a view announce is stored with it. */
  private async change(target: Target, apply: (ledger: Ledger) => unknown): Promise<void> {
    const facts = await this.factsOf(await this.finder.find(target));
    await changeLedger((ledger) => {
      apply(ledger);
      const own = ledger.triggers.filter(({ uid }) => uid === target.uid);
      for (const trigger of own) if (!trigger.promised) notePromise(trigger, ledger, this.finder.view, Date.now());
      if (facts) noteObstacles(ledger, new Map(own.map((trigger) => [trigger.id, obstacleAhead(trigger, facts)])));
    });
  }

  private async changeOne(id: string, apply: (trigger: Trigger, ledger: Ledger) => unknown): Promise<void> {
    const trigger = findTrigger(readLedger(), id);
    await this.change(trigger, (ledger) => apply(findTrigger(ledger, trigger.id), ledger));
  }

  private async draft(session: Session, choices: Changes): Promise<Trigger> {
    const refusal = refusalOf(session, canResume(session.provider));
    if (refusal) throw failure(refusal);
    const trigger = newTrigger(randomBytes(4).toString('hex'), session, parseChoices(choices), Date.now());
    return { ...trigger, isFromSettings: isInSettings(trigger, (await loadSettings()).settings.homes) };
  }

  private async ifAgreed<Result>(
    draft: Trigger,
    agreedTo: string | null,
    act: (agreed: Trigger) => Promise<Result>,
  ): Promise<IfAgreed<Result>> {
    const row = await this.rowOf(draft);
    if (row.confirmation && row.confirmation.digest !== agreedTo) return { owed: row };
    return { done: await act({ ...draft, confirmed: draft.confirmed || row.confirmation !== null }) };
  }

  private async factsOf(found: Found | null): Promise<Facts | null> {
    const seen = found && (await inspect(found).catch(() => null));
    // While a CLI of ours runs the turn, the session is open only because of us.
    return seen && openRunOf(readLedger(), seen.session.uid)?.route === 'command' ? asClosed(seen) : seen;
  }

  private async rowOf(trigger: Trigger): Promise<TriggerRow> {
    // A message of the user's goes at once, so what they agree to must not rest on a snapshot that lags.
    const found = await (trigger.id === '' ? this.finder.look(trigger) : this.finder.find(trigger));
    const facts = await this.factsOf(found);
    const [ledger, { view }, now] = [readLedger(), this.finder, Date.now()];
    const next = whatNext(trigger, ledger, view, now);
    return triggerRow(
      trigger,
      ledger,
      { next, facts, preview: previewOf(trigger, facts, { view, next, now, digestOf }) },
      view,
      now,
    );
  }
}
