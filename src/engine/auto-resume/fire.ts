import { randomUUID } from 'node:crypto';
import { runOf, whatNext } from '../../core/auto-resume/next.ts';
import { decide, reasonToHoldOff } from '../../core/auto-resume/plan.ts';
import type { Route } from '../../core/auto-resume/resumer.ts';
import {
  beginRun,
  blockedBy,
  isOpen,
  newRun,
  nextTry,
  openRunOf,
  retryOf,
  sentSinceLastRun,
  updateRun,
} from '../../core/auto-resume/runs.ts';
import { type Due, isAccountRemoved, pass, type View } from '../../core/auto-resume/schedule.ts';
import type { Ledger, Run, Trigger } from '../../core/auto-resume/trigger.ts';
import type { Obstacle } from '../../core/messages/obstacles.ts';
import { deliver } from './deliver.ts';
import { findCli } from './find-cli.ts';
import { type Inspection, inspect } from './inspect.ts';
import { cursorAtEnd, ProgressReader } from './progress.ts';
import { claim, releaseClaim, runId } from './run-folder.ts';
import type { SessionFinder } from './session-finder.ts';
import { changeLedger, readLedger } from './store.ts';

/** Why a message is sent. A trigger with an empty id is stored nowhere, and carries only a message of the user's. */
type Cause = { due: Due; leads(): boolean } | { due: null; kind: 'manual' | 'reply' };

async function userHasSpoken(trigger: Trigger): Promise<boolean> {
  const [first, ...later] = sentSinceLastRun(readLedger(), trigger);
  if (!first) return true;
  const reader = new ProgressReader(first);
  const progress = await reader.read().finally(() => reader.close());
  const ours = later.reduce((count, { route, tries }) => count + (route === 'wake' ? 0 : tries), 1);
  // Only the user takes a session's records back, by rewinding it.
  return progress === null || progress.prompts > ours;
}

interface Look {
  seen: Inspection | null;
  before: Run['before'];
  view: View;
}

async function lookAgain(finder: SessionFinder, trigger: Trigger): Promise<Look> {
  const found = await finder.look(trigger);
  const seen = found && (await inspect(found));
  const cursor = seen && (await cursorAtEnd(trigger));
  const { view } = finder;
  const others = view.sessions.filter(({ uid }) => uid !== trigger.uid);
  return {
    seen,
    before: seen && cursor ? { key: seen.session.key, cursor, hasGoal: seen.settings.hasGoal } : null,
    view: { ...view, sessions: seen ? [...others, seen.session] : others },
  };
}

/** The trigger as it is stored now, if it still calls for this very run. */
function stillWanted(ledger: Ledger, planned: Trigger, cause: Cause, view: View, now: number): Trigger | undefined {
  const trigger = planned.id === '' ? { ...planned } : ledger.triggers.find(({ id }) => id === planned.id);
  if (!trigger || cause.due === null) return trigger;
  const current = runOf(whatNext(trigger, ledger, view, now));
  return current?.key === cause.due.key && current.dueAt <= now && cause.leads() ? trigger : undefined;
}

/**
 * Looks again, claims the try, writes it down, and only then sends. Nothing ever sends for a recorded try
 * a second time, so a crash can cost a run but never double it. Resolves with null where nothing was left to do.
 */
export async function fire(finder: SessionFinder, planned: Trigger, cause: Cause): Promise<Run | null> {
  const { due } = cause;
  // The slow parts come first, so that little time lies between the last look and the message.
  const earlier = await finder.find(planned);
  const [, cli] = earlier ? await Promise.all([inspect(earlier), findCli(earlier.source)]) : [];
  const hasSpoken = due !== null && earlier !== null && (await userHasSpoken(planned));
  const { seen, before, view } = await lookAgain(finder, planned);
  const firstId = runId(planned.uid, due?.key ?? randomUUID());
  let claimed: Run | undefined;

  function firstTry(trigger: Trigger, now: number): Run {
    const run = newRun(firstId, { ...trigger, title: earlier?.session.title ?? trigger.title }, now, due);
    return cause.due === null && cause.kind === 'reply' ? { ...run, kind: 'reply', opening: null } : run;
  }

  function planFor(ledger: Ledger, trigger: Trigger, retry: Run | undefined, now: number): Route | Obstacle {
    const look = { rows: finder.rowsOf(trigger), due, retry, now };
    // Where two accounts share their sessions, one that is open is listed under the account that runs it.
    const elsewhere = look.rows.find(({ uid, open }) => open && uid !== trigger.uid);
    if (!seen) return elsewhere ? (reasonToHoldOff(elsewhere, look) ?? 'open-elsewhere') : 'no-session';
    if (openRunOf(ledger, trigger.uid)) return 'run-in-progress';
    return isAccountRemoved(trigger, view) ? 'account-removed' : decide(trigger, seen, look);
  }

  async function begin(ledger: Ledger): Promise<{ trigger: Trigger; run: Run; plan: Route | Obstacle } | undefined> {
    const now = Date.now();
    const trigger = stillWanted(ledger, planned, cause, view, now);
    if (!trigger) return undefined;
    const retry = due?.kind === 'retry' ? retryOf(ledger, trigger) : undefined;
    // Another trigger of this session had the same reset.
    if (due && !retry && ledger.attempts.some(({ id }) => id === firstId)) return void pass(trigger, due, now);
    const blank = retry ? nextTry(retry, now) : firstTry(trigger, now);
    if (!claimed && (await claim(blank.id, blank.tries))) claimed = blank;
    const plan = claimed ? planFor(ledger, trigger, retry, now) : 'cut-short';
    const run = { ...blank, ...(typeof plan === 'string' ? blockedBy(plan, now) : { route: plan.kind, before }) };
    beginRun(ledger, trigger, run, { due, turn: seen?.session.key ?? null, userHasSpoken: hasSpoken });
    return { trigger, run, plan };
  }

  let begun: Awaited<ReturnType<typeof begin>>;
  try {
    begun = await changeLedger(begin);
  } finally {
    // Nothing was sent, so it may be tried again, as when the disk has room.
    if (!begun && claimed) await releaseClaim(claimed.id, claimed.tries);
  }
  if (!begun) return null;

  const { trigger, run, plan } = begun;
  if (typeof plan === 'string' || !seen) return run;
  const stored = (ledger: Ledger): Run | undefined => ledger.attempts.find(({ id }) => id === run.id);
  // A process that was frozen here must not send after another has taken over, or has given the run up.
  const mayAct = (cause.due === null || cause.leads()) && isOpen(stored(readLedger()) ?? run);
  // Where sending fails half way, only the session's records can tell what became of the message.
  const change = mayAct
    ? await deliver(run, plan, trigger, seen, cli ?? null).catch(() => ({}))
    : blockedBy('cut-short', Date.now());
  return changeLedger(
    (ledger) => updateRun(ledger, run.id, { leftAt: seen.session.key, ...change }) ?? stored(ledger) ?? null,
  );
}
