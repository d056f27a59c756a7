import * as z from 'zod/mini';
import { OBSTACLE_WORDS, type Obstacle } from './obstacles.ts';

const MAX_MESSAGE_LENGTH = 4000;
export const DEFAULT_MESSAGE = 'Continue where you left off.';
export const DEFAULT_MAX_RUNS = 5;

const time = z.number();
const wrongHours = 'The interval must be from 0.001 to 8760 hours';
const wrongRuns = 'The number of runs must be a whole number from 1 to 1000';

/** What the user chooses about a trigger. */
export const choicesSchema = z.object({
  mode: z.enum(['after-reset', 'every-reset', 'interval']),
  /** For `interval`. */
  hours: z._default(z.number(wrongHours).check(z.gte(0.001, wrongHours), z.lte(8760, wrongHours)), 5),
  message: z._default(
    z
      .string()
      .check(
        z.maxLength(MAX_MESSAGE_LENGTH, `The message is longer than ${MAX_MESSAGE_LENGTH} characters`),
        z.regex(/\S/, 'The message is empty'),
        z.regex(/^[^\0]*$/, 'The message holds a NUL character'),
      ),
    DEFAULT_MESSAGE,
  ),
  maxRuns: z._default(z.int(wrongRuns).check(z.gte(1, wrongRuns), z.lte(1000, wrongRuns)), DEFAULT_MAX_RUNS),
  skipApprovals: z._default(z.boolean(), false),
  /** The user's consent to keep the machine awake for it. */
  keepAwake: z._default(z.boolean(), false),
  /** Switches itself off this long after it was switched on. */
  forHours: z._default(
    z.nullable(
      z
        .number('The duration must be hours')
        .check(z.gt(0, 'The duration must be above 0'), z.lte(8760, 'The duration must be at most 8760 hours')),
    ),
    null,
  ),
});
export type Choices = z.output<typeof choicesSchema>;
export type ChoicesInput = z.input<typeof choicesSchema>;

export function parseChoices(input: unknown): Choices {
  const parsed = choicesSchema.safeParse(input);
  if (!parsed.success) throw new Error(parsed.error.issues[0]?.message);
  return parsed.data;
}

const target = {
  provider: z.string(),
  source: z.string(),
  sessionId: z.string(),
  uid: z.string(),
  title: z.string(),
  cwd: z.nullable(z.string()),
};

const triggerSchema = z.extend(choicesSchema, {
  ...target,
  id: z.string(),
  /** The user has agreed to runs without approvals. */
  confirmed: z.boolean(),
  enabled: z.boolean(),
  pausedBy: z.nullable(z.enum(['runs', 'failures', 'time'])),
  endsAt: z.nullable(time),
  lastFiredAt: z.nullable(time),
  /** Nothing that fell due before this fires. */
  armedAt: time,
  /** When it last dealt with a reset. Any other that had passed by then collapsed into that one. */
  passedAt: time,
  /** The next slot of an interval, or the reset being waited for, which its record may not outlast. */
  awaited: z.nullable(time),
  /** The latest resets that were dealt with, which a clock set back would bring round again. */
  handled: z.array(time),
  /** Runs since the user's last prompt. */
  runs: z.number(),
  /** Failures in a row. */
  failures: z.number(),
});
export type Trigger = z.output<typeof triggerSchema>;

const OPEN_OUTCOMES = ['sending', 'running', 'approval', 'question'] as const;
const END_OUTCOMES = ['ended', 'denied', 'limited', 'stopped', 'error', 'unknown', 'skipped', 'not-sent'] as const;

const attemptSchema = z.object({
  ...target,
  /** Follows from the session and the reset or interval, so that claiming it twice fails. */
  id: z.string().check(z.regex(/^[0-9a-f]+$/)),
  triggerId: z.string(),
  startedAt: time,
  endedAt: z.nullable(time),
  route: z.nullable(z.enum(['command', 'queue', 'keys'])),
  outcome: z.enum([...OPEN_OUTCOMES, ...END_OUTCOMES]),
  obstacle: z.nullable(z.enum(Object.keys(OBSTACLE_WORDS) as Obstacle[])),
  /** New model output followed. */
  resumed: z.boolean(),
  /** When the turn ended, or began to wait at a prompt. */
  haltedAt: z.nullable(time),
  /** The CLI's own words. */
  detail: z.nullable(z.string()),
  denied: z.array(z.string()),
  resetsAt: z.nullable(time),
  goalPaused: z.boolean(),
  stopAsked: z.boolean(),
  process: z.nullable(z.object({ pid: z.int().check(z.gt(1)), startTicks: z.nullable(z.string()), runningAt: time })),
  /** The session just before sending. */
  before: z.nullable(z.object({ key: z.string(), transcript: z.string(), size: z.number(), hasGoal: z.boolean() })),
});
export type Attempt = z.output<typeof attemptSchema>;

/** Triggers in the user's order, and attempts oldest first. */
export const ledgerSchema = z.object({
  version: z.literal(1),
  triggers: z.array(triggerSchema),
  attempts: z.array(attemptSchema),
});
export type Ledger = z.output<typeof ledgerSchema>;

export const emptyLedger = (): Ledger => ({ version: 1, triggers: [], attempts: [] });
