import type { Invocation, Request, Resumer, Standing } from '../../auto-resume/resumer.ts';
import { asFields, asText, type Fields, parseFields } from '../../json.ts';

const FULL_ACCESS = 'danger-full-access';
const SANDBOXES = ['read-only', 'workspace-write', FULL_ACCESS];
/** How many resumed turns may lie between a goal's last turn and now. */
const TURNS_TO_LOOK_BACK = 6;
const PLAIN_FOR_CMD = /^[^"%^&|<>!()\p{Cc}]*$/u;

function policyOf(turnContext: Fields | null): Omit<Standing, 'hasGoal'> {
  const named = asText(asFields(asFields(turnContext?.payload).sandbox_policy).type) ?? 'read-only';
  const mode = SANDBOXES.includes(named) ? named : 'read-only';
  return {
    mode,
    // A sandbox that is not known here may hold nothing back.
    unchecked: named !== mode || mode === FULL_ACCESS,
    blocksEdits: named === 'read-only',
    hasQueue: turnContext?.ordinal !== undefined,
  };
}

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
  uncheckedNote: 'Codex keeps this setting: it sticks to the session, for your own later turns too.',
  reopen: (id) => ['resume', id],

  async standing(lines) {
    let context: Fields | null = null;
    let settings: Fields | undefined;
    let hasGoal = false;
    let turns = 0;
    for await (const line of lines) {
      const record = /"(turn_context|task_started|thread_settings_applied)"/.test(line) ? parseFields(line) : null;
      if (record?.type === 'turn_context') context ??= record;
      const payload = asFields(record?.payload);
      // The user can lift the sandbox between turns.
      if (!context && payload.type === 'thread_settings_applied') settings ??= asFields(payload.thread_settings);
      if (payload.type !== 'task_started') continue;
      const trigger = asFields(payload.turn_attribution).turn_trigger;
      hasGoal ||= trigger === 'goal';
      const wasResumed = trigger === 'queue' || trigger === 'exec';
      if (context && (!wasResumed || ++turns > TURNS_TO_LOOK_BACK)) break;
    }
    const isLifted = (asFields(settings?.permission_profile).type ?? 'managed') !== 'managed';
    return {
      ...policyOf(context),
      ...(isLifted && { mode: FULL_ACCESS, unchecked: true, blocksEdits: false }),
      hasGoal,
    };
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
    return { kind: 'command', ...exec(request), ifOpen: session.open === null ? queued : undefined };
  },

  endsGoal: (record) => asFields(asFields(record.payload).goal).status === 'complete',

  report(stdout, stderr, sessionId) {
    const events = stdout.split('\n').map((line) => parseFields(line) ?? {});
    const thread = events.find(({ type }) => type === 'thread.started')?.thread_id;
    const denied = [...stderr.matchAll(/error=(\w+) .*(?:approval request failed|rejected by user)/gi)].map(
      ([, tool]) => String(tool),
    );
    const failure =
      asText(asFields(events.findLast(({ type }) => type === 'turn.failed')?.error).message) ??
      /^error: .*/im.exec(stderr)?.[0];
    return {
      denied: denied.length === 0 && stderr.includes('approval request failed') ? ['a tool'] : [...new Set(denied)],
      error: thread && thread !== sessionId ? 'Codex started a new session instead' : (failure ?? null),
      refusedAsOpen: thread === undefined && stderr.includes('already has an active writer'),
    };
  },
};
