import { randomUUID } from 'node:crypto';
import { stat } from 'node:fs/promises';
import {
  beginAttempt,
  blockedBy,
  isOpen,
  newAttempt,
  sentSinceLastRun,
  updateAttempt,
} from '../../core/auto-resume/ledger.ts';
import type { Obstacle } from '../../core/auto-resume/obstacles.ts';
import { planOf, reasonToHoldOff } from '../../core/auto-resume/plan.ts';
import type { Route } from '../../core/auto-resume/resumer.ts';
import { type Occasion, occasionOf, pass, type View } from '../../core/auto-resume/schedule.ts';
import type { Attempt, Ledger, Trigger } from '../../core/auto-resume/trigger.ts';
import { messageOf, plainLine } from '../../core/text.ts';
import { attemptId, claim, dropClaim } from './attempt-folder.ts';
import { deliver } from './deliver.ts';
import { type Inspection, inspect } from './inspect.ts';
import type { Lookout } from './lookout.ts';
import { changeLedger, readLedger } from './store.ts';
import { cursorAt, readTrail } from './transcript-lines.ts';

async function userHasSpoken(ledger: Ledger, trigger: Trigger, transcript: string): Promise<boolean> {
  const sent = sentSinceLastRun(ledger, trigger);
  const before = sent[0]?.before;
  // Only the user moves a session to another file, by rewinding it.
  if (before?.transcript !== transcript) return true;
  return (await readTrail(cursorAt(transcript, before.size), trigger.provider)).prompts > sent.length;
}

function decide(
  ledger: Ledger,
  trigger: Trigger,
  occasion: Occasion | null,
  seen: Inspection | null,
): Route | Obstacle {
  if (!seen) return 'no-session';
  if (ledger.attempts.some((attempt) => attempt.uid === trigger.uid && isOpen(attempt))) return 'run-in-progress';
  return reasonToHoldOff(seen.session, occasion) ?? planOf(trigger, seen);
}

async function beforeOf({ session: { key, transcript }, standing }: Inspection): Promise<Attempt['before']> {
  return transcript === null
    ? null
    : { key, transcript, size: (await stat(transcript)).size, hasGoal: standing.hasGoal };
}

/**
 * Looks again, claims the occasion, writes the attempt down, and only then sends. Nothing ever sends for a
 * recorded attempt a second time, so a crash can cost a run but never double it.
 * Resolves with null where there was nothing left to do. A run that the user asks for has no occasion.
 */
export async function fire(lookout: Lookout, planned: Trigger, occasion: Occasion | null): Promise<Attempt | null> {
  // The slow parts come first, so that little time lies between the last look and the message.
  const earlier = await lookout.find(planned);
  if (earlier) await inspect(earlier);
  const transcript = earlier?.session.transcript;
  const hasSpoken = transcript ? await userHasSpoken(readLedger(), planned, transcript) : false;

  const sighting = await lookout.look(planned);
  const seen = sighting && (await inspect(sighting));
  const before = seen && (await beforeOf(seen));
  const others = lookout.view.sessions.filter(({ uid }) => uid !== planned.uid);
  const view: View = { ...lookout.view, sessions: seen ? [...others, seen.session] : others };
  const id = attemptId(planned.uid, occasion?.key ?? randomUUID());
  let isClaimed = false;

  const begun = await changeLedger(async (ledger) => {
    const now = Date.now();
    const trigger = ledger.triggers.find((candidate) => candidate.id === planned.id);
    const current = trigger && occasionOf(trigger, ledger, view, now);
    if (!trigger || (occasion && (current?.key !== occasion.key || current.dueAt > now))) return null;
    // Another trigger of this session had the same reset.
    if (occasion && ledger.attempts.some((attempt) => attempt.id === id)) return void pass(trigger, occasion, now);
    isClaimed = await claim(id);
    const plan = isClaimed ? decide(ledger, trigger, occasion, seen) : 'cut-short';
    const start = typeof plan === 'string' ? blockedBy(plan, now) : { route: plan.kind, before };
    const attempt = { ...newAttempt(id, trigger, now), ...start };
    return { trigger, attempt, plan, dropped: beginAttempt(ledger, trigger, occasion, attempt, hasSpoken) };
  }).catch(async (error: unknown) => {
    // Nothing was sent, so it may be tried again when the disk has room.
    if (isClaimed) await dropClaim(id);
    throw error;
  });
  if (!begun) return null;

  const { trigger, attempt, plan, dropped } = begun;
  void Promise.allSettled(dropped.map((old) => dropClaim(old.id)));
  if (typeof plan === 'string' || !seen) return attempt;
  const change = await deliver(attempt, plan, trigger.message, seen).catch((error: unknown) =>
    blockedBy('launch', Date.now(), plainLine(messageOf(error))),
  );
  return changeLedger((ledger) => updateAttempt(ledger, id, change));
}
