import type { Message } from '../messages/message.ts';
import type { ProviderId } from '../snapshot.ts';
import { iso } from '../time.ts';
import { describeNext, describeRun, describeSchedule } from './describe.ts';
import { type Next, runOf } from './next.ts';
import { isAnnounced } from './notices.ts';
import type { Facts } from './plan.ts';
import type { Preview } from './preview.ts';
import { isFailure, isOpen } from './runs.ts';
import type { View } from './schedule.ts';
import { type Choices, choicesSchema, type Ledger, type Run, type Trigger } from './trigger.ts';

/** Every time here is ISO 8601 in UTC. */
export interface RunRow
  extends Pick<
    Run,
    'id' | 'triggerId' | 'uid' | 'kind' | 'outcome' | 'obstacle' | 'resumed' | 'denied' | 'detail' | 'tries'
  > {
  startedAt: string;
  endedAt: string | null;
  retryAt: string | null;
  failed: boolean;
  /** False for a reply to an open session, which starts a turn like any other. */
  isAnnounced: boolean;
  summary: Message;
}

export interface TriggerRow extends Choices, Preview, Pick<Trigger, 'madeBy'> {
  id: string;
  provider: ProviderId;
  sessionId: string;
  uid: string;
  title: string;
  cwd: string | null;
  /** The label of its account's folder, where the user gave one. */
  account: string | null;
  enabled: boolean;
  /** By its own choice, or because its session runs that way. */
  withoutApprovals: boolean;
  lastFiredAt: string | null;
  next: Next;
  /** Null unless that run will be made. */
  nextRunAt: string | null;
  /** When it switches itself off. */
  endsAt: string | null;
  schedule: Message;
  /** The next run, or why there is none. */
  status: Message;
  /** A run has not ended, and can be stopped. */
  running: boolean;
  /** Newest first. */
  history: RunRow[];
}

export interface Board {
  /** In the user's order. */
  triggers: TriggerRow[];
  /** Each session's latest run, whoever asked for it. */
  latestRuns: RunRow[];
  /** A run is scheduled or going. */
  waiting: boolean;
  /** The user asked for the machine to be kept awake, and that trigger is still armed or at work. */
  keepAwake: boolean;
}

const isoOrNull = (time: number | null): string | null => (time === null ? null : iso(time));

export function runRow(run: Run, view: View, now: number): RunRow {
  const { id, triggerId, uid, kind, outcome, obstacle, resumed, denied, detail, tries } = run;
  return {
    ...{ id, triggerId, uid, kind, outcome, obstacle, resumed, denied, detail, tries },
    startedAt: iso(run.startedAt),
    endedAt: isoOrNull(run.endedAt),
    retryAt: isoOrNull(run.retryAt),
    failed: isFailure(run),
    isAnnounced: isAnnounced(run),
    summary: describeRun(run, view, now),
  };
}

interface Judged {
  next: Next;
  facts: Facts | null;
  preview: Preview;
}

export function triggerRow(
  trigger: Trigger,
  ledger: Ledger,
  { next, facts, preview }: Judged,
  view: View,
  now: number,
): TriggerRow {
  const { id, provider, sessionId, uid, enabled, madeBy } = trigger;
  const { title, cwd } = facts?.session ?? trigger;
  const runs = ledger.attempts.filter(({ triggerId }) => triggerId === id);
  return {
    ...{ id, provider, sessionId, uid, title, cwd, enabled, madeBy, next },
    account: view.sources.find((source) => source.id === trigger.source)?.account ?? null,
    ...choicesSchema.parse(trigger),
    withoutApprovals: trigger.skipApprovals || (facts?.settings.withoutApprovals ?? false),
    lastFiredAt: isoOrNull(trigger.lastFiredAt),
    nextRunAt: isoOrNull(runOf(next)?.dueAt ?? null),
    endsAt: isoOrNull(trigger.endsAt),
    schedule: describeSchedule(trigger),
    status: describeNext(trigger, next, view, now),
    ...preview,
    running: runs.some(isOpen),
    history: runs.map((run) => runRow(run, view, now)).reverse(),
  };
}

/** A run that is going speaks for its session, though others may have been skipped since. */
export const latestRunsOf = ({ attempts }: Ledger): Run[] => [
  ...new Map([...attempts, ...attempts.filter(isOpen)].map((run) => [run.uid, run])).values(),
];

/** True while a trigger that may keep the machine awake is armed, or its run is at work or will be tried again. */
export function wantsAwake({ triggers, attempts }: Ledger): boolean {
  const atWork = attempts.filter(
    ({ outcome, retryAt }) => outcome === 'sending' || outcome === 'running' || retryAt !== null,
  );
  return triggers.some(
    ({ id, keepAwake, enabled }) => keepAwake && (enabled || atWork.some((run) => run.triggerId === id)),
  );
}
