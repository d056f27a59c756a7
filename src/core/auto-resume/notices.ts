import type { Notice } from '../alerts/alerts.ts';
import { mayPass } from '../messages/obstacles.ts';
import { projectOf } from '../snapshot.ts';
import { describeObstacle, describePause, describeRun } from './describe.ts';
import { isFailure, isOpen, triggerOf } from './runs.ts';
import { sessionOf, type View } from './schedule.ts';
import type { Ledger, Run, Trigger } from './trigger.ts';

export const HELD_UP: Notice = {
  title: { code: 'resume-held-up' },
  body: { code: 'resume-held-up-why' },
  session: null,
};

/** A reply to an open session starts a turn like any other, which the ordinary alerts cover. */
export const isAnnounced = ({ kind, route }: Run): boolean => kind !== 'reply' || route === 'command';

/** A short interval would say the same at every slot of a long turn. */
function isRepeatedSkip(run: Run, ledger: Ledger): boolean {
  const before = ledger.attempts.findLast(({ id, triggerId }) => triggerId === run.triggerId && id !== run.id);
  return run.kind === 'interval' && run.outcome === 'skipped' && before?.obstacle === run.obstacle;
}

/** A run is one notice, given when it is over for good. Null for any other step. */
export function noticeOf(run: Run, ledger: Ledger, view: View, now: number): Notice | null {
  if (isOpen(run) || run.retryAt !== null || run.outcome === 'stopped' || isRepeatedSkip(run, ledger)) return null;
  if (!isAnnounced(run) && run.outcome !== 'unknown') return null;
  const trigger = triggerOf(ledger, run);
  const project = projectOf(run);
  // A notice may reach a lock screen or a phone, so it names the project and not its path.
  const summary = describeRun({ ...run, cwd: project }, view, now);
  return {
    title: { code: 'resume-title', provider: run.provider, project, failed: isFailure(run) },
    body:
      trigger?.pausedBy && trigger.pausedBy !== 'time'
        ? { code: 'run-and-pause', summary, pause: describePause(trigger) }
        : summary,
    session: sessionOf(run, view) ?? null,
  };
}

/** For a promised run that has met an obstacle. Null where that may go by itself, as a draft does, or does not matter. */
export function obstacleNotice(trigger: Trigger, view: View): Notice | null {
  const { promised, provider } = trigger;
  if (!promised?.obstacle || promised.isBackup || mayPass(promised.obstacle)) return null;
  const project = projectOf(trigger);
  return {
    title: { code: 'resume-title', provider, project, failed: false },
    body: {
      code: 'trigger-will-not-run',
      cause: describeObstacle(promised.obstacle, { provider, cwd: project }, view),
    },
    session: sessionOf(trigger, view) ?? null,
  };
}
