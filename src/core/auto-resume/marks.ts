import { type Session, STATE_OF } from '../snapshot.ts';
import { iso, MINUTE } from '../time.ts';
import { runOf, whatNext } from './next.ts';
import { isAnnounced } from './notices.ts';
import { isOpen, retryOf, triedAt } from './runs.ts';
import type { View } from './schedule.ts';
import { titleBeforeRuns } from './title.ts';
import type { Ledger, Run, Trigger } from './trigger.ts';

/** Some CLIs record a prompt before anything shows that their process holds the session. */
const STARTING = MINUTE;

/** Whether the session's latest turn is the one that this run began. */
function hasBegunTurn(run: Run, { key }: Session): boolean {
  if (run.route === null || key === run.before?.key) return false;
  return isOpen(run) || key === run.leftAt;
}

interface Computer extends Pick<View, 'programs' | 'isWindows'> {
  /** Neither the app nor the daemon runs, so no trigger fires. */
  isUnattended?: boolean;
}

function resumeTimeOf(session: Session, ledger: Ledger, computer: Computer, now: number): number | null {
  const { uid, key, reason, resetsAt } = session;
  if (STATE_OF[reason] !== 'stalled') return null;
  // A message that has gone takes a moment to show in the row.
  const sent = ledger.attempts.find(
    (run) => run.uid === uid && run.before?.key === key && (isOpen(run) || run.resumed),
  );
  if (sent) return triedAt(sent);
  if (computer.isUnattended) return null;
  const view = { ...computer, sessions: [session], sources: [], accounts: null };
  const timesOf = (trigger: Trigger): number[] => {
    const due = runOf(whatNext(trigger, ledger, view, now));
    const { promised } = trigger;
    const isHindered = due?.kind === 'retry' ? retryOf(ledger, trigger)?.obstacle : promised?.obstacle;
    if (isHindered) return [];
    // The scheduler also knows the account's gauges, which can make a reset exact or be its only source.
    const isBetterKnown =
      promised?.turn === key && (due ? due.key === promised.key : reason === 'limited' && resetsAt === null);
    return isBetterKnown ? [promised.at] : due ? [due.dueAt] : [];
  };
  const times = ledger.triggers.filter((trigger) => trigger.uid === uid).flatMap(timesOf);
  return times.length > 0 ? Math.min(...times) : null;
}

/** Tells a row what the triggers and their runs have to do with it. */
export function markSession(row: Session, ledger: Ledger, computer: Computer, now: number): Session {
  const title = titleBeforeRuns(row.uid, row.title, ledger.attempts);
  const session = title === row.title ? row : { ...row, title };
  const run = ledger.attempts.findLast((each) => each.uid === session.uid && hasBegunTurn(each, session));
  const resumesAt = resumeTimeOf(session, ledger, computer, now);
  if (!run && resumesAt === null) return session;
  const trigger = {
    resumesAt: resumesAt === null ? null : iso(resumesAt),
    startedTurn: run !== undefined && isAnnounced(run),
  };
  const marked = { ...session, trigger };
  // The user ended that CLI, so it did not crash.
  if (run?.stopAsked && session.reason === 'crashed')
    return { ...marked, reason: 'interrupted', state: 'idle', needsYou: false };
  if (run?.route === 'command' && isOpen(run) && session.reason === 'crashed' && now - triedAt(run) < STARTING)
    return { ...marked, reason: 'thinking', state: 'working', needsYou: false };
  // Nobody saw this turn end, since its CLI had no terminal.
  const isUnseen = run?.route === 'command' && !run.stopAsked && session.reason === 'closed';
  return isUnseen ? { ...marked, reason: run.resumed ? 'done' : 'closed', needsYou: true } : marked;
}
