import { commandText } from '../command-text.ts';
import { nameOf, resumerOf } from '../providers/by-id.ts';
import type { Session } from '../snapshot.ts';
import { formatClock } from '../time.ts';
import { OBSTACLE_WORDS, type Obstacle } from './obstacles.ts';
import { type Facts, isUnchecked, planOf, routeOf } from './plan.ts';
import type { Route } from './resumer.ts';
import { continuesByItself, limitResetOf, type Occasion } from './schedule.ts';
import type { Trigger } from './trigger.ts';
import { HOSTS_ACT_ALONE, LID_WARNING } from './words.ts';

/** What a trigger would do, in words for the user. */
export interface Preview {
  /** How the message would go if it were sent now. */
  delivery: string;
  /** The exact command: the one for now, or where there is none, the one for when the session is closed. */
  command: string;
  /** Why it cannot be resumed as things stand. Also the first warning. */
  obstacle: string | null;
  warnings: string[];
  /** What the user must agree to first; null when nothing is owed. */
  confirmation: string | null;
}

/** Why a session can have no trigger on this machine. */
export const refusalOf = ({ host }: Session): string | null =>
  host === null ? null : `This session runs on ${host}. ${HOSTS_ACT_ALONE}`;

export function previewOfMissing(): Preview {
  const obstacle = OBSTACLE_WORDS['no-session'];
  return { delivery: 'Nothing can be sent.', command: '', obstacle, warnings: [obstacle], confirmation: null };
}

function commandOf(route: Route | Obstacle, { session, env }: Facts): string | null {
  if (typeof route === 'string' || route.kind === 'keys') return null;
  return commandText({ program: resumerOf(session.provider).program, args: route.args, cwd: session.cwd, env });
}

function deliveryOf(route: Route | Obstacle): string {
  if (typeof route === 'string') return 'Nothing can be sent while the session stays open.';
  if (route.kind === 'keys') return 'The message is typed at the empty prompt of the open session.';
  if (route.kind === 'queue') return 'The message is queued in the open session.';
  return `The session is resumed in the background${route.stdin === null ? '' : ', with the message on standard input'}.`;
}

function timingWarning(trigger: Trigger, session: Session, occasion: Occasion | null, now: number): string | false {
  const name = nameOf(session.provider);
  if (session.reason === 'limited' && session.autoContinue === 'cancelled') {
    return `${OBSTACLE_WORDS.cancelled}, so it will not be resumed at this reset`;
  }
  if (continuesByItself(session)) return `${name} will continue by itself. This waits until 3 minutes after the reset`;
  if (occasion !== null || !trigger.enabled) return false;
  if (session.reason !== 'limited') {
    return trigger.mode === 'every-reset' && `${name}'s next reset is not known yet, and nothing fires until it is`;
  }
  const reset = limitResetOf(session);
  return reset === null
    ? 'The reset of this limit is not known, so nothing will fire for it'
    : `The reset at ${formatClock(reset, now)} will not fire this trigger, as it has passed. Run it to resume now`;
}

function modeWarning(trigger: Trigger, facts: Facts, route: Route | Obstacle): string | false {
  const isCommand = typeof route !== 'string' && route.kind === 'command';
  if (trigger.skipApprovals) {
    return !isCommand && !facts.standing.unchecked && 'Approvals stay on for as long as the session is open';
  }
  const effect = isCommand ? 'will be denied' : 'will wait for you, or be denied once the session is closed';
  return facts.standing.blocksEdits && `In its "${facts.standing.mode}" mode, edits that need approval ${effect}`;
}

function endsTooSoon({ endsAt }: Trigger, occasion: Occasion | null, now: number): string | null {
  return endsAt !== null && occasion?.reset && occasion.dueAt > endsAt
    ? `The trigger switches off at ${formatClock(endsAt, now)}, before the limit lifts`
    : null;
}

export function previewOf(trigger: Trigger, facts: Facts, occasion: Occasion | null, now: number): Preview {
  const { session } = facts;
  const route = routeOf(trigger, facts);
  const closed = { ...facts, session: { ...session, open: false, pid: null } };
  const commandWhenClosed = commandOf(routeOf(trigger, closed), closed) ?? '';
  const command = commandOf(route, facts) ?? commandWhenClosed;
  const plan = planOf({ ...trigger, confirmed: true }, facts);
  // A session that has had no turn will have had one before any limit stops it.
  const obstacle =
    typeof plan === 'string' && plan !== 'no-turn' ? OBSTACLE_WORDS[plan] : endsTooSoon(trigger, occasion, now);
  const isOwed = isUnchecked(trigger, facts) && !trigger.confirmed;
  const confirmation = [
    trigger.skipApprovals
      ? 'This trigger runs without approvals.'
      : 'This session runs without approvals, and so will this trigger.',
    'Unattended, it can change any file, run any command and spend tokens.',
    resumerOf(session.provider).uncheckedNote,
    ...new Set([command, commandWhenClosed]),
    `Message: ${trigger.message}`,
  ];
  return {
    delivery: deliveryOf(route),
    command,
    obstacle,
    warnings: [
      obstacle,
      !facts.hasCli && plan !== 'no-cli' && OBSTACLE_WORDS['no-cli'],
      timingWarning(trigger, session, occasion, now),
      modeWarning(trigger, facts, route),
      trigger.keepAwake && LID_WARNING,
    ].filter((warning) => typeof warning === 'string'),
    confirmation: isOwed ? confirmation.filter(Boolean).join('\n') : null,
  };
}
