import { commandText } from '../command-text.ts';
import type { Message } from '../messages/message.ts';
import type { Obstacle } from '../messages/obstacles.ts';
import type { ProviderId, Session } from '../snapshot.ts';
import { describeObstacle } from './describe.ts';
import type { Next } from './next.ts';
import { type Facts, needsConsent, obstacleAhead, routeOf } from './plan.ts';
import type { Route } from './resumer.ts';
import { continuesByItself, limitResetOf, type View } from './schedule.ts';
import type { Trigger } from './trigger.ts';

/** What the user must agree to before a run without approvals. */
export interface Consent {
  /** Whether the trigger drops the approvals, or the session already had. */
  isChosen: boolean;
  /** The agent that would keep the session that way. */
  sticksIn: ProviderId | null;
  commands: string[];
  message: string;
  /** Of the commands and the message. Giving it back is the agreement. */
  digest: string;
}

/** What a trigger would do. */
export interface Preview {
  /** How the message would go if it were sent now. */
  delivery: Message;
  /** The exact command: the one for now, or where there is none, the one for when the session is closed. */
  command: string;
  /** Why it cannot be resumed as things stand. */
  obstacle: Message | null;
  warnings: Message[];
  /** Null when nothing is owed. */
  confirmation: Consent | null;
}

interface Context {
  view: View;
  next: Next;
  now: number;
  digestOf(text: string): string;
}

export const asClosed = (facts: Facts): Facts => ({ ...facts, session: { ...facts.session, open: false, pid: null } });

function commandOf(route: Route | Obstacle, { session, program, env }: Facts): string | null {
  return typeof route !== 'string' && 'args' in route
    ? commandText({ program, args: route.args, cwd: session.cwd, env })
    : null;
}

function deliveryOf(route: Route | Obstacle): Message {
  if (typeof route === 'string') return { code: 'delivery', way: 'not-while-open' };
  return { code: 'delivery', way: route.kind === 'command' && route.stdin !== null ? 'input' : route.kind };
}

function timingWarning(
  { mode, onError, provider }: Trigger,
  session: Session,
  next: Next,
  now: number,
): Message | false {
  if (next.kind === 'run') return continuesByItself(session) && { code: 'continues-by-itself', provider };
  if (next.kind === 'waiting' && onError && session.reason === 'error' && session.errorKind !== 'passing')
    return { code: 'error-not-retried' };
  if (next.kind !== 'waiting' || mode === 'on-error') return false;
  if (session.reason !== 'limited') return mode === 'every-reset' && { code: 'next-reset-unknown', provider };
  const reset = limitResetOf(session);
  return reset === null ? { code: 'this-reset-unknown' } : { code: 'reset-passed', at: reset, now };
}

function modeWarning(trigger: Trigger, { settings }: Facts, route: Route | Obstacle): Message | false {
  const isClosed = typeof route !== 'string' && route.kind === 'command';
  if (trigger.skipApprovals) return !isClosed && !settings.withoutApprovals && { code: 'approvals-stay-on' };
  return settings.blocksEdits && { code: 'mode-blocks-edits', mode: settings.mode, isClosed };
}

export function previewOf(trigger: Trigger, facts: Facts | null, { view, next, now, digestOf }: Context): Preview {
  const describe = (obstacle: Obstacle): Message => describeObstacle(obstacle, facts?.session ?? trigger, view);
  // An interval that ends between two slots is no fault.
  const barred =
    next.kind === 'no-run' && !(next.why === 'trigger-ended' && next.due?.kind === 'interval') ? next.why : null;
  if (!facts) {
    const obstacle = describe(barred ?? 'no-session');
    return { delivery: { code: 'delivery', way: 'none' }, command: '', obstacle, warnings: [], confirmation: null };
  }
  const route = routeOf(trigger, facts);
  const whenClosed = commandOf(routeOf(trigger, asClosed(facts)), facts) ?? '';
  const command = commandOf(route, facts) ?? whenClosed;
  const obstacle = barred ?? obstacleAhead({ ...trigger, confirmed: true }, facts);
  const commands = [...new Set([command, whenClosed])];
  const { message, skipApprovals, provider } = trigger;
  const consent: Consent = {
    ...{ isChosen: skipApprovals, sticksIn: facts.resumer.keepsSkippedApprovals ? provider : null, commands, message },
    digest: digestOf(JSON.stringify([commands, message])),
  };
  const warnings: (Message | false)[] = [
    !facts.hasCli && obstacle !== 'no-cli' && describe('no-cli'),
    timingWarning(trigger, facts.session, next, now),
    modeWarning(trigger, facts, route),
    trigger.keepAwake && { code: 'lid-still-sleeps' },
  ];
  return {
    delivery: deliveryOf(route),
    command,
    obstacle: obstacle && describe(obstacle),
    warnings: warnings.filter((warning) => warning !== false),
    confirmation: needsConsent(trigger, facts) ? consent : null,
  };
}
