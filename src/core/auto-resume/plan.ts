import type { Obstacle } from '../messages/obstacles.ts';
import { isRequest, type Session, STATE_OF } from '../snapshot.ts';
import type { Resumer, Route, SessionSettings } from './resumer.ts';
import { continuesByItself, type Due, limitResetOf, STAND_ASIDE } from './schedule.ts';
import type { Run, Trigger } from './trigger.ts';

/** What was found on this machine about one session. */
export interface Facts {
  session: Session;
  resumer: Resumer;
  program: string;
  settings: SessionSettings;
  folder: 'found' | 'missing' | 'refused';
  hasCli: boolean;
  argumentsAreSafe: boolean;
  /** `in-the-way` is a draft, or a menu other than the limit's own. */
  screen: 'none' | 'refused' | 'ready' | 'limit-menu' | 'in-the-way';
  canWake: boolean;
  /** The variable that selects the session's root, where one is needed. */
  env: Record<string, string>;
}

const SCREEN_OBSTACLES: Partial<Record<Facts['screen'], Obstacle>> = {
  none: 'open-unreadable',
  refused: 'screen-refused',
  'in-the-way': 'not-at-prompt',
};

export function routeOf({ message, skipApprovals }: Trigger, facts: Facts): Route | Obstacle {
  const { session, settings, argumentsAreSafe } = facts;
  const route = facts.resumer.route({ session, settings, message, skipApprovals, argumentsAreSafe });
  const isTyped = typeof route !== 'string' && route.kind === 'keys';
  const cannotType = route === 'open-untypable' ? route : isTyped ? SCREEN_OBSTACLES[facts.screen] : undefined;
  if (!cannotType) return route;
  if (!facts.canWake) return cannotType;
  // Behind a menu the plugin's message would wait, and run whenever someone closes that.
  return session.dialogOpen ? 'not-at-prompt' : { kind: 'wake' };
}

/** A trigger acts unattended, so it always needs consent. A message of the user's needs it only to start a CLI. */
export function needsConsent(trigger: Trigger, facts: Facts): boolean {
  const route = routeOf(trigger, facts);
  const isAttended = trigger.id === '' && (typeof route === 'string' || route.kind !== 'command');
  return (trigger.skipApprovals || facts.settings.withoutApprovals) && !trigger.confirmed && !isAttended;
}

/** How the message would go now, or what stands in its way until the user does something. */
export function planOf(trigger: Trigger, facts: Facts): Route | Obstacle {
  const { session } = facts;
  if (session.archived) return 'archived';
  if (session.movedTo) return 'carried-on';
  if (!facts.resumer.isValidId(session.id)) return 'no-session';
  if (session.transcript === null) return 'no-turn';
  if (facts.folder !== 'found') return facts.folder === 'missing' ? 'no-folder' : 'folder-refused';
  const route = routeOf(trigger, facts);
  if (typeof route === 'string') return route;
  if ('args' in route && !facts.hasCli) return 'no-cli';
  return needsConsent(trigger, facts) ? 'unconfirmed' : route;
}

/** What would stop a later run. A session that has had no turn will have had one before any limit stops it. */
export function obstacleAhead(trigger: Trigger, facts: Facts): Obstacle | null {
  const plan = planOf(trigger, facts);
  return typeof plan === 'string' && plan !== 'no-turn' ? plan : null;
}

/** Silence may be one long reply, so it counts for as long as the CLI may be alive. */
export const isMidTurn = ({ reason, open }: Session): boolean =>
  STATE_OF[reason] === 'working' || (reason === 'silent' && open !== false);

/** What is known at the moment of sending. */
interface LastLook {
  /** Every row of this session that any view has, in any account's folder. */
  rows: Session[];
  /** Null for a run that the user asks for. */
  due: Due | null;
  /** The run that is being tried again. */
  retry: Run | undefined;
  now: number;
}

/** Why a session must be left alone at this moment. */
export function reasonToHoldOff(session: Session, { rows, due, retry }: LastLook): Obstacle | null {
  const all = [session, ...rows];
  if (all.some(({ reason }) => isRequest(reason))) return 'prompt';
  if (all.some(isMidTurn)) return 'working';
  if (!session.open && rows.some(({ uid, open }) => uid !== session.uid && open)) return 'open-elsewhere';
  if (retry?.leftAt) return session.key === retry.leftAt ? null : 'moved-on';
  const lastMove = Date.parse(session.turnStartedAt ?? session.since);
  return due?.reset && session.reason !== 'limited' && lastMove >= due.reset ? 'moved-on' : null;
}

/** The last word before sending. */
export function decide(trigger: Trigger, facts: Facts, look: LastLook): Route | Obstacle {
  const { session } = facts;
  const plan = reasonToHoldOff(session, look) ?? planOf(trigger, facts);
  if (typeof plan === 'string') return plan;
  const reset = limitResetOf(session) ?? 0;
  // Until the limit has lifted, its menu is the user's to answer.
  if (plan.kind === 'keys' && facts.screen === 'limit-menu' && reset > look.now) return 'not-at-prompt';
  // Unlike a typed prompt, the plugin's message leaves the CLI's own continue armed.
  if (plan.kind === 'wake' && continuesByItself(session) && look.now < reset + STAND_ASIDE) return 'continues-itself';
  return plan;
}
