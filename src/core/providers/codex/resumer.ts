import {
  type Invocation,
  isPlainForCmd,
  isUuid,
  type Resumer,
  type Sending,
  type SessionSettings,
} from '../../auto-resume/resumer.ts';
import { asFields, asList, asText, type Fields, parseFields } from '../../json.ts';

const FULL_ACCESS = 'danger-full-access';
const SANDBOXES = ['read-only', 'workspace-write', FULL_ACCESS];
/** How many resumed turns may lie between a goal's last turn and now. */
const TURNS_TO_LOOK_BACK = 6;

function policyOf(turnContext: Fields | null): Omit<SessionSettings, 'hasGoal'> {
  const named = asText(asFields(asFields(turnContext?.payload).sandbox_policy).type) ?? 'read-only';
  const mode = SANDBOXES.includes(named) ? named : 'read-only';
  return {
    mode,
    // A sandbox that is not known here may hold nothing back.
    withoutApprovals: named !== mode || mode === FULL_ACCESS,
    blocksEdits: named === 'read-only',
    hasQueue: turnContext?.ordinal !== undefined,
  };
}

/** A thread that /cd has just made has had no turn, so only its settings tell. */
function policyBeforeAnyTurn({ permission_profile }: Fields): Omit<SessionSettings, 'hasGoal'> {
  const { type, entries } = asFields(asFields(permission_profile).file_system);
  const mayWrite = asList(entries).some((entry) => asFields(entry).access === 'write');
  const mode = type === 'unrestricted' ? FULL_ACCESS : mayWrite ? 'workspace-write' : 'read-only';
  return { mode, withoutApprovals: mode === FULL_ACCESS, blocksEdits: mode === 'read-only', hasQueue: true };
}

function queue({ session, message, argumentsAreSafe }: Sending): Invocation | undefined {
  if (!argumentsAreSafe && !isPlainForCmd(message)) return undefined;
  return { args: ['queue', '--thread', session.id, '--resume', `--message=${message}`], stdin: null };
}

function exec({ session, settings, message, skipApprovals, argumentsAreSafe }: Sending): Invocation {
  // Newer releases keep the thread's own sandbox, and a flag would stick to it. Older ones keep nothing.
  const sandbox = settings.hasQueue ? [] : ['--sandbox', settings.mode];
  const flags = [
    '--json',
    '--skip-git-repo-check',
    ...(skipApprovals ? ['--dangerously-bypass-approvals-and-sandbox'] : sandbox),
  ];
  const start = settings.hasQueue ? ['exec', 'resume', ...flags] : ['exec', ...flags, 'resume'];
  // A lone dash stands for standard input.
  const stdin = argumentsAreSafe && message !== '-' ? null : message;
  return { args: [...start, session.id, '--', stdin === null ? message : '-'], stdin };
}

/** The settings that a rollout gives, whose lines `visitBackward` hands over until it is told to stop. */
export function codexSettings(visitBackward: (visit: (line: string) => boolean) => void): SessionSettings {
  let context: Fields | null = null;
  let applied: Fields | undefined;
  let goalStatus: unknown;
  let isNumbered = false;
  let hasGoal = false;
  let turns = 0;
  visitBackward((line) => {
    const record = /"(turn_context|task_started|thread_settings_applied|goal)"/.test(line) ? parseFields(line) : null;
    if (record?.type === 'turn_context') context ??= record;
    const payload = asFields(record?.payload);
    goalStatus ??= asFields(payload.goal).status;
    // The user can lift the sandbox between turns.
    if (!context && payload.type === 'thread_settings_applied') applied ??= asFields(payload.thread_settings);
    isNumbered ||= record?.ordinal !== undefined;
    if (payload.type !== 'task_started') return false;
    const trigger = asFields(payload.turn_attribution).turn_trigger;
    hasGoal ||= trigger === 'goal';
    const wasResumed = trigger === 'queue' || trigger === 'exec';
    return context !== null && (!wasResumed || ++turns > TURNS_TO_LOOK_BACK);
  });
  const isLifted = (asFields(applied?.permission_profile).type ?? 'managed') !== 'managed';
  return {
    ...(!context && applied && isNumbered ? policyBeforeAnyTurn(applied) : policyOf(context)),
    ...(isLifted && { mode: FULL_ACCESS, withoutApprovals: true, blocksEdits: false }),
    hasGoal: hasGoal && goalStatus !== 'complete',
  };
}

export const codexResumer: Omit<Resumer, 'settingsOf'> = {
  ownVariables: /^CODEX_THREAD_ID$/,
  keepsSkippedApprovals: true,
  isValidId: isUuid,

  route(sending) {
    const { session, settings } = sending;
    // The daemon keeps a thread for a minute after its terminal has left.
    const isHeld = session.open === true || session.pid !== null;
    const queued = session.reason === 'interrupted' ? undefined : queue(sending);
    if (isHeld) {
      if (!settings.hasQueue) return 'open-no-queue';
      if (queued) return { kind: 'queue', ...queued };
      return session.reason === 'interrupted' ? 'open-held-back' : 'open-unpassable';
    }
    if (session.open === null && !settings.hasQueue) return 'maybe-open';
    return { kind: 'command', ...exec(sending), ifOpen: session.open === null ? queued : undefined };
  },

  report(stdout, stderr, sessionId) {
    const events = stdout.split('\n').map((line) => parseFields(line) ?? {});
    const thread = events.find(({ type }) => type === 'thread.started')?.thread_id;
    const denied = [...stderr.matchAll(/error=(\w+) .*(?:approval request failed|rejected by user)/gi)].map(
      ([, tool]) => String(tool),
    );
    const failure =
      asText(asFields(events.findLast(({ type }) => type === 'turn.failed')?.error).message) ??
      /^error: .*/im.exec(stderr)?.[0];
    // Given an id that it does not know, an old release starts a new session.
    return {
      denied: denied.length === 0 && stderr.includes('approval request failed') ? [''] : [...new Set(denied)],
      error: thread && thread !== sessionId ? '' : (failure ?? null),
      refusedAsOpen: thread === undefined && stderr.includes('already has an active writer'),
    };
  },
};
