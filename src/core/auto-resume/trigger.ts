import * as z from 'zod/mini';
import { failure, type Message } from '../messages/message.ts';
import { OBSTACLES } from '../messages/obstacles.ts';

const MAX_MESSAGE_LENGTH = 4000;
const MAX_HOURS = 8760;
const MOST_RUNS = 1000;
export const DEFAULT_MESSAGE = 'Continue where you left off.';
export const DEFAULT_MAX_RUNS = 5;

const time = z.number();
const orNull = <Schema extends z.ZodMiniType>(schema: Schema) => z._default(z.nullable(schema), null);
const flag = z._default(z.boolean(), false);

/** What the user chooses about a trigger. */
export const choicesSchema = z.object({
  /** `on-error` fires for errors and nothing else. */
  mode: z.enum(['after-reset', 'every-reset', 'interval', 'on-error']),
  /** Also fire after an overload, a server error or a lost connection. */
  onError: flag,
  /** For `interval`. */
  hours: z._default(z.number().check(z.gte(0.001), z.lte(MAX_HOURS)), 5),
  message: z._default(
    z.string().check(z.maxLength(MAX_MESSAGE_LENGTH), z.regex(/\S/), z.regex(/^[^\0]*$/)),
    DEFAULT_MESSAGE,
  ),
  maxRuns: z._default(z.int().check(z.gte(1), z.lte(MOST_RUNS)), DEFAULT_MAX_RUNS),
  skipApprovals: flag,
  /** The user's consent to keep the machine awake for it. */
  keepAwake: flag,
  /** Switches itself off this long after it was switched on. */
  forHours: orNull(z.number().check(z.gt(0), z.lte(MAX_HOURS))),
});
export type Choices = z.output<typeof choicesSchema>;
export type ChoicesInput = z.input<typeof choicesSchema>;

function faultOf(name: PropertyKey | undefined, message: string): Message {
  if (name === 'hours') return { code: 'bad-interval', mostHours: MAX_HOURS };
  if (name === 'forHours') return { code: 'bad-trigger-length', mostHours: MAX_HOURS };
  if (name === 'maxRuns') return { code: 'bad-run-count', most: MOST_RUNS };
  if (name !== 'message') return { code: 'bad-trigger-choice', name: String(name) };
  if (message.length > MAX_MESSAGE_LENGTH) return { code: 'message-too-long', most: MAX_MESSAGE_LENGTH };
  return { code: message.includes('\0') ? 'message-has-nul' : 'message-empty' };
}

export function parseChoices(input: Partial<ChoicesInput>): Choices {
  const parsed = choicesSchema.safeParse(input);
  if (!parsed.success) throw failure(faultOf(parsed.error.issues[0]?.path[0], String(input.message)));
  return { ...parsed.data, onError: parsed.data.onError || parsed.data.mode === 'on-error' };
}

const targetSchema = z.object({
  provider: z.string(),
  source: z.string(),
  sessionId: z.string(),
  uid: z.string(),
  title: z.string(),
  cwd: z.nullable(z.string()),
});
/** The session that a trigger or a run is for. */
export type Target = z.output<typeof targetSchema>;

const promiseSchema = z.object({
  key: z.string(),
  at: time,
  /** The session's key. */
  turn: z.nullable(z.string()),
  /** It only follows the CLI's own continue. */
  isBackup: z.boolean(),
  /** What on this machine would stop it as things stand. It is stored, since a row cannot afford to look. */
  obstacle: orNull(z.enum(OBSTACLES)),
});

const triggerSchema = z.extend(choicesSchema, {
  ...targetSchema.shape,
  id: z.string(),
  /** A click on a session's row, "Keep these going tonight", or the user's own choices. */
  madeBy: z._default(z.enum(['row', 'tonight', 'user']), 'user'),
  /** Its account's folder was among those in the settings, so taking it out of them ends the trigger. */
  isFromSettings: flag,
  /** The user has agreed to runs without approvals. */
  confirmed: z.boolean(),
  enabled: z.boolean(),
  pausedBy: z.nullable(z.enum(['runs', 'failures', 'time'])),
  endsAt: z.nullable(time),
  lastFiredAt: z.nullable(time),
  /** No reset or interval from before this fires. */
  armedAt: time,
  /** When it last dealt with a reset. Any other that had passed by then collapsed into that one. */
  passedAt: time,
  /** The next slot of an interval, or the reset being waited for, which its record may not outlast. */
  awaited: z.nullable(time),
  /** The latest resets that were dealt with, which a clock set back would bring round again. */
  handled: z.array(time),
  /** The keys of the latest turns whose error was dealt with. */
  handledErrors: z._default(z.array(z.string()), []),
  /** The run that the views announce. */
  promised: orNull(promiseSchema),
  /** Runs since the user's last prompt. */
  runs: z.number(),
  /** Failures in a row. */
  failures: z.number(),
});
export type Trigger = z.output<typeof triggerSchema>;

const OPEN_OUTCOMES = ['sending', 'running', 'approval', 'question'] as const;
const END_OUTCOMES = ['ended', 'denied', 'limited', 'stopped', 'error', 'unknown', 'skipped', 'not-sent'] as const;

/** One firing of a trigger, or one message that the user sent. Where it was tried again, the latest try speaks for it. */
const runSchema = z.extend(targetSchema, {
  /** Follows from the session and the reset, error or interval, so that claiming it twice fails. */
  id: z.string().check(z.regex(/^[0-9a-f]+$/)),
  /** Empty for "Resume now" and for a reply. */
  triggerId: z.string(),
  /** What it was for. The last two are asked for by the user, and are never tried again. */
  kind: z._default(z.enum(['reset', 'interval', 'error', 'manual', 'reply']), 'manual'),
  /** How its message begins, which an agent may take for the session's title. Null for a reply. */
  opening: orNull(z.string()),
  /** The reset that it was for. */
  reset: orNull(time),
  startedAt: time,
  tries: z._default(z.int().check(z.gte(1)), 1),
  /** When the latest try began, if there were several. */
  retriedAt: orNull(time),
  /** How much of its hour of tries was used up before the latest one. */
  triedFor: z._default(z.number(), 0),
  /** When it will be tried again. */
  retryAt: orNull(time),
  endedAt: z.nullable(time),
  route: z.nullable(z.enum(['command', 'queue', 'keys', 'wake'])),
  outcome: z.enum([...OPEN_OUTCOMES, ...END_OUTCOMES]),
  obstacle: z.nullable(z.enum(OBSTACLES)),
  /** New model output followed. */
  resumed: z.boolean(),
  /** When the turn ended, or began to wait at a request. */
  haltedAt: z.nullable(time),
  /** The CLI's own words. */
  detail: z.nullable(z.string()),
  /** Its error was an overload, a server error or a lost connection. */
  isErrorPassing: flag,
  denied: z.array(z.string()),
  resetsAt: z.nullable(time),
  goalPaused: z.boolean(),
  stopAsked: z.boolean(),
  /** When its CLI was first found to have produced nothing for too long. */
  overdueAt: orNull(time),
  /** Why we ended its CLI. */
  cutOff: orNull(z.enum(['lingered', 'silent'])),
  process: z.nullable(z.object({ pid: z.int().check(z.gt(1)), startTicks: z.nullable(z.string()), runningAt: time })),
  /** The session just before sending. The cursor is its store's. */
  before: z.nullable(z.object({ key: z.string(), cursor: z.string(), hasGoal: z.boolean() })),
  /** The session's key as the latest try left it. */
  leftAt: orNull(z.string()),
});
export type Run = z.output<typeof runSchema>;

/** Triggers in the user's order, and in `attempts` their runs, oldest first. */
export const ledgerSchema = z.object({ triggers: z.array(triggerSchema), attempts: z.array(runSchema) });
export type Ledger = z.output<typeof ledgerSchema>;

export const emptyLedger = (): Ledger => ({ triggers: [], attempts: [] });
