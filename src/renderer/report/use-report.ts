import { useEffect, useRef, useState } from 'preact/hooks';
import type { Message } from '../../core/messages/message.ts';
import type { Report } from '../../core/report/report.ts';
import type { Session } from '../../core/snapshot.ts';
import { MINUTE, SECOND } from '../../core/time.ts';
import type { IntentOf } from '../../ui/ipc/intents.ts';
import { useIntent } from '../use-intent.ts';
import { useView } from '../view.ts';

export type Range = Omit<IntentOf<'report'>, 'type'>;

/** A quicker report never shows its progress. */
const PROGRESS_EVERY = 250;
/** A report costs more with each session in it, so a larger one is left for longer before it is made again. */
const SHORTEST_REST = SECOND;
const REST_PER_SESSION = 50;
const LONGEST_REST = 2 * MINUTE;

interface Answer {
  range: Range;
  /** The settings and the count of changes that it was made with. */
  inputs: string;
  changes: number;
  at: number;
  report: Report | null;
  failure: Message | null;
}

const standsAlike = (a: Session, b: Session | undefined): boolean =>
  a === b || (a.uid === b?.uid && a.state === b.state && a.since === b.since && a.needsYou === b.needsYou);

/** Counts the times that a session came, went or changed its state. */
function useChanges(): number {
  const { sessions } = useView().snapshot;
  const last = useRef({ sessions, count: 0 }).current;
  if (
    sessions.length !== last.sessions.length ||
    !sessions.every((row, index) => standsAlike(row, last.sessions[index]))
  )
    last.count++;
  last.sessions = sessions;
  return last.count;
}

function useIsShown(): boolean {
  const [isShown, setShown] = useState(!document.hidden);
  useEffect(() => {
    const follow = (): void => setShown(!document.hidden);
    document.addEventListener('visibilitychange', follow);
    return () => document.removeEventListener('visibilitychange', follow);
  }, []);
  return isShown;
}

function restAfter({ report }: Answer, hasChanged: boolean): number {
  const rest = Math.min(LONGEST_REST, SHORTEST_REST + REST_PER_SESSION * (report?.sessions.length ?? 0));
  // Waits grow with no change in any session.
  return hasChanged ? rest : Math.max(MINUTE, rest);
}

/** Asks for one report at a time, and keeps the last one on show until the next has come. */
export function useReport(range: Range): { answer: Answer | null; progress: number | null } {
  const { send, busy } = useIntent();
  const asker = useIntent();
  const { homes, prices } = useView().settings;
  const [answer, setAnswer] = useState<Answer | null>(null);
  const [progress, setProgress] = useState<number | null>(null);
  const isShown = useIsShown();
  const changes = useChanges();
  const inputs = JSON.stringify([homes, prices]);
  const isNewRange = answer?.range !== range;
  const dueAt = isNewRange || answer.inputs !== inputs ? 0 : answer.at + restAfter(answer, answer.changes !== changes);

  const refresh = useRef(async (): Promise<void> => {});
  refresh.current = async () => {
    const reply = await send({ type: 'report', ...range });
    if (!reply) return;
    const outcome = reply.ok ? { report: reply.result, failure: null } : { report: null, failure: reply.cause };
    setAnswer({ range, inputs, changes, at: Date.now(), ...outcome });
  };
  useEffect(() => {
    if (busy || !(isShown || isNewRange)) return;
    const timer = setTimeout(() => refresh.current(), Math.min(LONGEST_REST, Math.max(0, dueAt - Date.now())));
    return () => clearTimeout(timer);
  }, [busy, isShown, isNewRange, dueAt]);

  const isAwaited = busy && isNewRange;
  useEffect(() => {
    setProgress(null);
    if (!isAwaited) return;
    const timer = setInterval(async () => {
      const reply = await asker.send({ type: 'report-progress' });
      if (reply?.ok) setProgress(reply.result);
    }, PROGRESS_EVERY);
    return () => clearInterval(timer);
  }, [isAwaited]);
  return { answer, progress: isAwaited ? progress : null };
}
