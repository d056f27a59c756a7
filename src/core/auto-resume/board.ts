import type { ProviderId } from '../snapshot.ts';
import { iso } from '../time.ts';
import { isFailure, isOpen } from './ledger.ts';
import type { Preview } from './preview.ts';
import type { Occasion } from './schedule.ts';
import { type Attempt, type Choices, choicesSchema, type Ledger, type Trigger } from './trigger.ts';
import { describeAttempt, describeNext, describeSchedule } from './words.ts';

/** Every time here is ISO 8601 in UTC. */
export interface RunRow
  extends Pick<Attempt, 'id' | 'triggerId' | 'outcome' | 'obstacle' | 'resumed' | 'denied' | 'detail'> {
  startedAt: string;
  endedAt: string | null;
  failed: boolean;
  summary: string;
}

export interface TriggerRow extends Choices, Preview {
  id: string;
  provider: ProviderId;
  sessionId: string;
  uid: string;
  title: string;
  cwd: string | null;
  enabled: boolean;
  lastFiredAt: string | null;
  nextRunAt: string | null;
  /** When it switches itself off. */
  endsAt: string | null;
  /** `mode` in words. */
  schedule: string;
  /** The next run, or why there is none, in words. */
  status: string;
  /** A run has not ended, and can be stopped. */
  running: boolean;
  /** Newest first. */
  history: RunRow[];
}

export interface Board {
  /** In the user's order. */
  triggers: TriggerRow[];
  /** A run is scheduled or going. */
  waiting: boolean;
  /** The user asked for the machine to be kept awake, and that trigger is still armed or at work. */
  keepAwake: boolean;
}

const isoOrNull = (time: number | null): string | null => (time === null ? null : iso(time));

export function runRow(attempt: Attempt, now: number): RunRow {
  const { id, triggerId, outcome, obstacle, resumed, denied, detail } = attempt;
  return {
    ...{ id, triggerId, outcome, obstacle, resumed, denied, detail },
    startedAt: iso(attempt.startedAt),
    endedAt: isoOrNull(attempt.endedAt),
    failed: isFailure(attempt),
    summary: describeAttempt(attempt, now),
  };
}

export function triggerRow(
  trigger: Trigger,
  ledger: Ledger,
  occasion: Occasion | null,
  preview: Preview,
  now: number,
): TriggerRow {
  const { id, provider, sessionId, uid, title, cwd, enabled } = trigger;
  const attempts = ledger.attempts.filter(({ triggerId }) => triggerId === id);
  return {
    ...{ id, provider, sessionId, uid, title, cwd, enabled },
    ...choicesSchema.parse(trigger),
    lastFiredAt: isoOrNull(trigger.lastFiredAt),
    nextRunAt: isoOrNull(occasion?.dueAt ?? null),
    endsAt: isoOrNull(trigger.endsAt),
    schedule: describeSchedule(trigger),
    status: describeNext(trigger, occasion, now),
    ...preview,
    running: attempts.some(isOpen),
    history: attempts.map((attempt) => runRow(attempt, now)).reverse(),
  };
}

/** True while a trigger that may keep the machine awake is armed, or its run is at work. */
export const wantsAwake = ({ triggers, attempts }: Ledger): boolean =>
  triggers.some(
    ({ id, keepAwake, enabled }) =>
      keepAwake &&
      (enabled ||
        attempts.some(
          ({ triggerId, outcome }) => triggerId === id && (outcome === 'sending' || outcome === 'running'),
        )),
  );
