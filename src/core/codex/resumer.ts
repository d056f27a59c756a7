import * as z from 'zod/mini';
import { readLine } from '../triggers/json-line.ts';
import type { Invocation, Request, Resumer, Standing } from '../triggers/resumer.ts';

const FULL_ACCESS = 'danger-full-access';
const SANDBOXES = ['read-only', 'workspace-write', FULL_ACCESS];
/** How many resumed turns may lie between a goal's last turn and now. */
const TURNS_TO_LOOK_BACK = 6;
const PLAIN_FOR_CMD = /^[^"%^&|<>!()\p{Cc}]*$/u;

const record = z.object({
  type: z.string(),
  ordinal: z.optional(z.number()),
  payload: z.object({
    type: z.optional(z.string()),
    role: z.optional(z.string()),
    item: z.optional(z.object({ type: z.string() })),
    goal: z.optional(z.object({ status: z.string() })),
    sandbox_policy: z.optional(z.object({ type: z.optional(z.string()), mode: z.optional(z.string()) })),
    turn_attribution: z.optional(z.nullable(z.object({ turn_trigger: z.optional(z.nullable(z.string())) }))),
  }),
});

const event = z.object({
  type: z.string(),
  thread_id: z.optional(z.string()),
  error: z.optional(z.object({ message: z.string() })),
});

function queue({ session, message, argumentsAreSafe }: Request): Invocation | undefined {
  if (!argumentsAreSafe && !PLAIN_FOR_CMD.test(message)) return undefined;
  return { args: ['queue', '--thread', session.id, '--resume', `--message=${message}`], stdin: null };
}

function exec({ session, standing, message, skipApprovals, argumentsAreSafe }: Request): Invocation {
  // Newer releases keep the thread's own sandbox, and a flag would stick to it. Older ones keep nothing.
  const sandbox = standing.hasQueue ? [] : ['--sandbox', standing.mode];
  const flags = [
    '--json',
    '--skip-git-repo-check',
    ...(skipApprovals ? ['--dangerously-bypass-approvals-and-sandbox'] : sandbox),
  ];
  const start = standing.hasQueue ? ['exec', 'resume', ...flags] : ['exec', ...flags, 'resume'];
  // A lone dash stands for standard input.
  const stdin = argumentsAreSafe && message !== '-' ? null : message;
  return { args: [...start, session.id, '--', stdin === null ? message : '-'], stdin };
}

export const codexResumer: Resumer = {
  program: 'codex',
  rootVariable: 'CODEX_HOME',
  usualFolder: '.codex',
  uncheckedNote: 'Codex keeps this setting: it sticks to the session, for your own later turns too.',
  reopen: (id) => ['resume', id],

  async standing(lines) {
    let policy: Pick<Standing, 'mode' | 'unchecked' | 'hasQueue'> | undefined;
    let hasGoal = false;
    let turns = 0;
    for await (const line of lines) {
      const found = /"(turn_context|task_started)"/.test(line) ? readLine(record, line) : null;
      if (found?.type === 'turn_context' && !policy) {
        const named = found.payload.sandbox_policy?.type ?? found.payload.sandbox_policy?.mode ?? 'read-only';
        // A sandbox that is not known here may hold nothing back.
        const isKnown = SANDBOXES.includes(named);
        policy = {
          mode: isKnown ? named : 'read-only',
          unchecked: !isKnown || named === FULL_ACCESS,
          hasQueue: found.ordinal !== undefined,
        };
      } else if (found?.payload.type === 'task_started') {
        const trigger = found.payload.turn_attribution?.turn_trigger;
        hasGoal ||= trigger === 'goal';
        const wasResumed = trigger === 'queue' || trigger === 'exec';
        if (policy && (!wasResumed || ++turns > TURNS_TO_LOOK_BACK)) break;
      }
    }
    policy ??= { mode: 'read-only', unchecked: false, hasQueue: false };
    return { ...policy, blocksEdits: policy.mode === 'read-only' && !policy.unchecked, hasGoal };
  },

  route(request) {
    const { session, standing } = request;
    // The daemon keeps a thread for a minute after its terminal has left.
    const isHeld = session.open === true || session.pid !== null;
    const queued = session.reason === 'interrupted' ? undefined : queue(request);
    if (isHeld) {
      if (!standing.hasQueue) return 'open-no-queue';
      if (queued) return { kind: 'queue', ...queued };
      return session.reason === 'interrupted' ? 'open-held-back' : 'open-unpassable';
    }
    if (session.open === null && !standing.hasQueue) return 'maybe-open';
    return { kind: 'command', ...exec(request), ifOpen: standing.hasQueue ? queued : undefined };
  },

  markOf(line) {
    const found = readLine(record, line);
    if (!found) return null;
    const { type = '', role, item, goal, turn_attribution } = found.payload;
    if (turn_attribution?.turn_trigger === 'goal' || goal?.status === 'complete') return 'goal';
    if (type === 'user_message' || (type === 'item_completed' && item?.type === 'UserMessage')) return 'prompt';
    const isOutput = role === 'assistant' || type === 'reasoning' || type.endsWith('_call');
    return found.type === 'response_item' && isOutput ? 'output' : null;
  },

  report(stdout, stderr, sessionId) {
    const events = stdout.split('\n').flatMap((line) => readLine(event, line) ?? []);
    const thread = events.find(({ type }) => type === 'thread.started')?.thread_id;
    const denied = [...stderr.matchAll(/error=(\w+) .*(?:approval request failed|rejected by user)/gi)].map(
      ([, tool]) => String(tool),
    );
    const failure =
      events.findLast(({ type }) => type === 'turn.failed')?.error?.message ?? /^error: .*/im.exec(stderr)?.[0];
    return {
      denied: denied.length === 0 && stderr.includes('approval request failed') ? ['a tool'] : [...new Set(denied)],
      error: thread && thread !== sessionId ? 'Codex started a new session instead' : (failure ?? null),
      refusedAsOpen: thread === undefined && stderr.includes('already has an active writer'),
    };
  },
};
