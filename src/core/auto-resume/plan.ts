import { resumerOf } from '../providers/by-id.ts';
import { isRequest, type Session, STATE_OF } from '../snapshot.ts';
import type { Obstacle } from './obstacles.ts';
import type { Route, Standing } from './resumer.ts';
import type { Occasion } from './schedule.ts';
import type { Trigger } from './trigger.ts';

/** A session's id goes on a command line, where anything else could pass for a flag or a name. */
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** What was found on this machine about one session. */
export interface Facts {
  session: Session;
  standing: Standing;
  hasFolder: boolean;
  hasCli: boolean;
  argumentsAreSafe: boolean;
  hasReadableScreen: boolean;
  /** A limit has left a menu on its screen, or the user a draft. */
  isScreenInTheWay: boolean;
  /** The variable that selects the session's root, where one is needed. */
  env: Record<string, string>;
}

export const isUnchecked = (trigger: Trigger, { standing }: Facts): boolean =>
  trigger.skipApprovals || standing.unchecked;

export function routeOf({ message, skipApprovals }: Trigger, facts: Facts): Route | Obstacle {
  const { session, standing, argumentsAreSafe } = facts;
  return resumerOf(session.provider).route({ session, standing, message, skipApprovals, argumentsAreSafe });
}

/** How the message would go now, or what stands in its way until the user does something. */
export function planOf(trigger: Trigger, facts: Facts): Route | Obstacle {
  const { session } = facts;
  if (session.archived) return 'archived';
  if (!UUID.test(session.id)) return 'no-session';
  if (session.transcript === null) return 'no-turn';
  if (!facts.hasFolder) return 'no-folder';
  const route = routeOf(trigger, facts);
  if (typeof route === 'string') return route;
  if (route.kind === 'keys' && !facts.hasReadableScreen) return 'open-unreadable';
  if (route.kind === 'keys' && facts.isScreenInTheWay) return 'not-at-prompt';
  if (route.kind !== 'keys' && !facts.hasCli) return 'no-cli';
  return isUnchecked(trigger, facts) && !trigger.confirmed ? 'unconfirmed' : route;
}

/** Silence may be one long reply, so it counts for as long as the CLI may be alive. */
export const isMidTurn = ({ reason, open }: Session): boolean =>
  STATE_OF[reason] === 'working' || (reason === 'silent' && open !== false);

/** Why a session must be left alone at this moment. A run that the user asks for has no occasion. */
export function reasonToHoldOff(session: Session, occasion: Occasion | null): Obstacle | null {
  if (isRequest(session.reason)) return 'prompt';
  if (isMidTurn(session)) return 'working';
  if (occasion === null) return null;
  if (session.reason === 'limited' && session.autoContinue === 'cancelled') return 'cancelled';
  const lastMove = Date.parse(session.turnStartedAt ?? session.since);
  return occasion.reset !== null && session.reason !== 'limited' && lastMove >= occasion.reset ? 'moved-on' : null;
}
