import { useEffect, useState } from 'preact/hooks';
import type { Report } from '../../core/report/report.ts';
import { MINUTE } from '../../core/time.ts';
import type { IntentOf } from '../../ui/ipc/intents.ts';
import { useView } from '../view.ts';

export type Range = Omit<IntentOf<'report'>, 'type'>;

/** A quicker report never shows its progress. */
const PROGRESS_EVERY = 250;

interface Answer {
  range: Range;
  occasion: string;
  report: Report | null;
  failure: string | null;
}

/** Changes whenever a report may have: with the sessions, each minute, and when the window comes back. */
function useOccasion(): string | null {
  const { snapshot, settings } = useView();
  const [tick, setTick] = useState(0);
  useEffect(() => {
    const next = (): void => void (document.hidden || setTick(Date.now()));
    const timer = setInterval(next, MINUTE);
    document.addEventListener('visibilitychange', next);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', next);
    };
  }, []);
  const standings = snapshot.sessions.map(({ uid, state, since, needsYou }) => `${uid} ${state} ${since} ${needsYou}`);
  return document.hidden ? null : JSON.stringify([tick, settings.homes, standings.sort()]);
}

/** Asks for one report at a time, and keeps the last one on show until the next has come. */
export function useReport(range: Range): { answer: Answer | null; progress: number | null } {
  const [answer, setAnswer] = useState<Answer | null>(null);
  const [isBusy, setBusy] = useState(false);
  const [progress, setProgress] = useState<number | null>(null);
  const occasion = useOccasion() ?? answer?.occasion ?? '';
  const isNewRange = answer?.range !== range;
  const isDue = isNewRange || answer.occasion !== occasion;
  useEffect(() => {
    if (isBusy || !isDue) return;
    setBusy(true);
    let isPending = true;
    const timer = setInterval(async () => {
      const reply = await window.bridge.send({ type: 'report-progress' });
      if (isPending && reply.ok) setProgress(reply.result as number);
    }, PROGRESS_EVERY);
    window.bridge.send({ type: 'report', ...range }).then((reply) => {
      isPending = false;
      clearInterval(timer);
      setAnswer({
        range,
        occasion,
        report: reply.ok ? (reply.result as Report) : null,
        failure: reply.ok ? null : reply.message,
      });
      setProgress(null);
      setBusy(false);
    });
  }, [isBusy, isDue, range, occasion]);
  return { answer, progress: isNewRange ? progress : null };
}
