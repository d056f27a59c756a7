import * as z from 'zod/mini';
import { asTime } from '../json.ts';
import {
  AUTO_CONTINUES,
  ERROR_KINDS,
  REQUEST_KINDS,
  REQUEST_OBSTACLES,
  type Reason,
  type Request,
  STATE_OF,
  STATES,
  SURFACES,
} from '../snapshot.ts';
import { plainLine } from '../text.ts';

const LONGEST_REQUEST = 200_000;
const LONGEST_REPLY = 1000;
const MOST_IN_A_LIST = 100;

const line = (limit: number) => z.string().check(z.overwrite((text) => plainLine(text, limit)));
const lines = (limit: number) =>
  z.string().check(
    z.overwrite((text) =>
      text
        .slice(-limit)
        .split('\n')
        .map((each) => plainLine(each, limit))
        .join('\n'),
    ),
  );
const time = z.pipe(
  z.pipe(
    z.string(),
    z.transform((text) => asTime(text)),
  ),
  z.number(),
);
const count = z.int().check(z.gte(0));
const listOf = <Schema extends z.ZodMiniType>(schema: Schema) => z.array(schema).check(z.maxLength(MOST_IN_A_LIST));
/** A field that another release lacks or words differently costs only itself. */
const orNull = <Schema extends z.ZodMiniType>(schema: Schema) => z.catch(z.nullable(schema), null);
const flag = z.catch(z.boolean(), false);

/** Nothing in a request is tidied, since the user must see what the agent asked. The views make hidden characters visible. */
const exact = z.string().check(z.maxLength(LONGEST_REQUEST));
const wholeRequest = z.object({
  id: exact,
  kind: z.enum(REQUEST_KINDS),
  text: z.nullable(exact),
  options: listOf(exact),
  answerable: z.boolean(),
  tool: z.optional(exact),
  cwd: z.optional(exact),
  reason: z.optional(exact),
  questions: z.optional(
    listOf(
      z.object({
        text: exact,
        options: listOf(z.object({ label: exact, description: z.nullable(exact) })),
        multiple: z.boolean(),
        takesText: z.boolean(),
      }),
    ),
  ),
  others: z.optional(listOf(exact)),
  takesMessage: z.optional(z.boolean()),
  staysInTerminal: z.optional(z.boolean()),
  obstacle: z.optional(z.enum(REQUEST_OBSTACLES)),
});

/** One that cannot be taken as it came is shown as far as it goes, and cannot be answered. */
const cutRequest = z.pipe(
  z.object({ id: line(300), kind: z.catch(z.enum(REQUEST_KINDS), 'other'), text: orNull(line(2000)) }),
  z.transform((request): Request => ({ ...request, options: [], answerable: false, obstacle: 'cut' })),
);

export const sessionSchema = z.object({
  provider: line(40),
  id: line(200).check(z.minLength(1)),
  title: line(200),
  cwd: orNull(line(1000)),
  state: z.enum(STATES),
  reason: z.enum(Object.keys(STATE_OF) as Reason[]),
  detail: orNull(line(300)),
  since: time,
  resetsAt: orNull(time),
  source: orNull(line(1000)),
  account: orNull(line(100)),
  branch: orNull(line(200)),
  key: orNull(line(300)),
  turnStartedAt: orNull(time),
  open: orNull(z.boolean()),
  surface: z.catch(z.enum(SURFACES), 'terminal'),
  archived: flag,
  autoContinue: orNull(z.enum(AUTO_CONTINUES)),
  needsYou: orNull(z.boolean()),
  lastMessage: orNull(lines(LONGEST_REPLY)),
  request: orNull(z.union([wholeRequest, cutRequest])),
  sideQuestion: orNull(line(1000)),
  todos: orNull(z.object({ done: count, total: count, current: orNull(line(300)) })),
  contextPercent: orNull(z.number().check(z.gte(0), z.lte(100))),
  background: orNull(z.object({ shells: count, subagents: listOf(line(100)), wakesAt: orNull(time) })),
  automatic: flag,
  dialogOpen: flag,
  errorKind: orNull(z.enum(ERROR_KINDS)),
  movedTo: orNull(line(200)),
  repository: orNull(line(200)),
  worktree: orNull(line(200)),
  trigger: orNull(z.object({ resumesAt: orNull(time), startedTurn: flag })),
});

const usageSchema = z.object({
  window: line(40),
  minutes: orNull(count),
  usedPercent: z.number().check(z.gte(0), z.lte(1000)),
  resetsAt: time,
  at: time,
});

export const sourceSchema = z.object({
  id: line(1000),
  provider: line(40),
  root: line(1000),
  account: orNull(line(100)),
  found: z.boolean(),
  usage: z.catch(z.array(usageSchema).check(z.maxLength(8)), []),
});

export const problemSchema = z.object({ subject: line(500), message: line(500) });
