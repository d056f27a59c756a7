import { randomBytes } from 'node:crypto';
import {
  type Board,
  type RunRow,
  runRow,
  type TriggerRow,
  triggerRow,
  wantsAwake,
} from '../../core/auto-resume/board.ts';
import {
  addTrigger,
  findTrigger,
  isOpen,
  moveTrigger,
  newTrigger,
  setEnabled,
  withChoices,
} from '../../core/auto-resume/ledger.ts';
import { OBSTACLE_WORDS } from '../../core/auto-resume/obstacles.ts';
import { addOneClick, disarm } from '../../core/auto-resume/one-click.ts';
import { reasonToHoldOff } from '../../core/auto-resume/plan.ts';
import { previewOf, previewOfMissing, refusalOf } from '../../core/auto-resume/preview.ts';
import { occasionOf } from '../../core/auto-resume/schedule.ts';
import {
  type ChoicesInput,
  emptyLedger,
  type Ledger,
  parseChoices,
  type Trigger,
} from '../../core/auto-resume/trigger.ts';
import type { Session, Snapshot } from '../../core/snapshot.ts';
import { fire } from './fire.ts';
import { Follower } from './follow.ts';
import { inspect } from './inspect.ts';
import { Lookout } from './lookout.ts';
import { stopRun } from './stop-run.ts';
import { changeLedger, readLedger } from './store.ts';

/**
 * Everything that a view can do with triggers; `watchLedger` tells it of changes.
 * A method rejects with a message for the user.
 * Where a preview has a `confirmation`, saving needs that same text back as `agreedTo`, so that
 * the user has seen the command that is confirmed.
 */
export class Triggers {
  private readonly lookout: Lookout;
  private readonly follower: Follower;

  constructor(private readonly watcher: { snapshot: Snapshot }) {
    this.lookout = new Lookout(watcher);
    this.follower = new Follower(this.lookout);
  }

  /** The sessions that can take a trigger. */
  sessions(): Session[] {
    return this.watcher.snapshot.sessions.filter((session) => !session.archived && refusalOf(session) === null);
  }

  async list(): Promise<Board> {
    const ledger = readLedger();
    await this.lookout.cover(ledger.triggers);
    const triggers: TriggerRow[] = [];
    for (const trigger of ledger.triggers) triggers.push(await this.rowOf(trigger, ledger));
    const waiting = triggers.some(({ nextRunAt, running }) => nextRunAt !== null || running);
    return { triggers, waiting, keepAwake: wantsAwake(ledger) };
  }

  async preview(session: Session, choices: ChoicesInput): Promise<TriggerRow> {
    return this.rowOf(this.draft(session, choices), emptyLedger());
  }

  async add(session: Session, choices: ChoicesInput, agreedTo: string | null = null): Promise<TriggerRow> {
    const trigger = await this.agreed(session, choices, agreedTo);
    await changeLedger((ledger) => addTrigger(ledger, trigger));
    return this.get(trigger.id);
  }

  /** Adds a trigger that one click asked for, in place of any that it makes needless. */
  async arm(session: Session, choices: ChoicesInput, agreedTo: string | null): Promise<void> {
    const trigger = await this.agreed(session, choices, agreedTo);
    await changeLedger((ledger) => addOneClick(ledger, trigger, Date.now()));
  }

  disarm(ids: string[]): Promise<void> {
    return changeLedger((ledger) => disarm(ledger, ids, Date.now()));
  }

  /** `id` may be the start of a trigger's id or of its session's, here and below. */
  async get(id: string): Promise<TriggerRow> {
    const ledger = readLedger();
    return this.rowOf(findTrigger(ledger, id), ledger);
  }

  async previewEdit(id: string, changes: Partial<ChoicesInput>): Promise<TriggerRow> {
    const ledger = readLedger();
    return this.rowOf(edited(findTrigger(ledger, id), changes), ledger);
  }

  /** With no changes, it records a confirmation that has become due. */
  async edit(id: string, changes: Partial<ChoicesInput>, agreedTo: string | null = null): Promise<TriggerRow> {
    const draft = edited(findTrigger(readLedger(), id), changes);
    const confirmed = await this.isConfirmed(draft, agreedTo);
    const { message, skipApprovals } = draft;
    await this.change(draft.id, (trigger) =>
      Object.assign(trigger, edited(trigger, { ...changes, message, skipApprovals }), { confirmed }),
    );
    return this.get(draft.id);
  }

  /** `index` counts from 0. */
  move(id: string, index: number): Promise<void> {
    return this.change(id, (trigger, ledger) => moveTrigger(ledger, trigger, index));
  }

  setEnabled(id: string, enabled: boolean): Promise<void> {
    return this.change(id, (trigger) => setEnabled(trigger, enabled, Date.now()));
  }

  /** A run that is going is left to finish. */
  remove(id: string): Promise<void> {
    return this.change(id, (trigger, ledger) => {
      ledger.triggers.splice(ledger.triggers.indexOf(trigger), 1);
    });
  }

  /** Why a run would be skipped this moment, in words. */
  async holdOff(id: string): Promise<string | null> {
    const session = (await this.lookout.find(findTrigger(readLedger(), id)))?.session;
    const reason = session && reasonToHoldOff(session, null);
    return reason ? OBSTACLE_WORDS[reason] : null;
  }

  /** Sends now, and resolves once that is done. The process that acts follows the run from there. */
  async run(id: string): Promise<RunRow> {
    const attempt = await fire(this.lookout, findTrigger(readLedger(), id), null);
    if (!attempt) throw new Error('The trigger was removed, or its run has already ended');
    return runRow(attempt, Date.now());
  }

  /** Brings open runs up to date. Only a view that may be alone needs it: the process that acts does it anyway. */
  async follow(): Promise<void> {
    for (const attempt of readLedger().attempts.filter(isOpen)) await this.follower.advance(attempt);
  }

  async stop(id: string): Promise<void> {
    const ledger = readLedger();
    const trigger = findTrigger(ledger, id);
    const attempt = ledger.attempts.findLast((candidate) => candidate.triggerId === trigger.id && isOpen(candidate));
    if (!attempt) throw new Error(`Trigger ${trigger.id} has no run going`);
    await stopRun(this.lookout, attempt);
  }

  private async change(id: string, apply: (trigger: Trigger, ledger: Ledger) => unknown): Promise<void> {
    await changeLedger((ledger) => apply(findTrigger(ledger, id), ledger));
  }

  private draft(session: Session, choices: ChoicesInput): Trigger {
    const refusal = refusalOf(session);
    if (refusal) throw new Error(refusal);
    return newTrigger(randomBytes(4).toString('hex'), session, parseChoices(choices), Date.now());
  }

  private async agreed(session: Session, choices: ChoicesInput, agreedTo: string | null): Promise<Trigger> {
    const draft = this.draft(session, choices);
    return { ...draft, confirmed: await this.isConfirmed(draft, agreedTo) };
  }

  private async isConfirmed(trigger: Trigger, agreedTo: string | null): Promise<boolean> {
    const { confirmation } = await this.rowOf(trigger, emptyLedger());
    if (confirmation !== null && confirmation !== agreedTo) throw new Error(OBSTACLE_WORDS.unconfirmed);
    return trigger.confirmed || confirmation !== null;
  }

  private async rowOf(trigger: Trigger, ledger: Ledger): Promise<TriggerRow> {
    const sighting = await this.lookout.find(trigger);
    const facts = sighting && (await inspect(sighting));
    const now = Date.now();
    const occasion = occasionOf(trigger, ledger, this.lookout.view, now);
    const preview = facts ? previewOf(trigger, facts, occasion, now) : previewOfMissing();
    return triggerRow({ ...trigger, title: sighting?.session.title ?? trigger.title }, ledger, occasion, preview, now);
  }
}

const edited = (trigger: Trigger, changes: Partial<ChoicesInput>): Trigger =>
  withChoices(trigger, parseChoices({ ...trigger, ...changes }), Date.now());
