import { GROUPS, type Group, groupOf } from '../core/alerts/attention.ts';
import { type Indicator, trayStateOf } from '../core/alerts/tray-state.ts';
import type { Settings } from '../core/settings/settings.ts';
import {
  type Link,
  type ProviderId,
  providersIn,
  type Session,
  type Snapshot,
  type UsageWindow,
} from '../core/snapshot.ts';
import { DAY, formatClock, formatDuration, MINUTE } from '../core/time.ts';
import type { Words } from './i18n/words.ts';

export const groupsOf = (sessions: Session[]): { group: Group; sessions: Session[] }[] =>
  GROUPS.map((group) => ({ group, sessions: sessions.filter((session) => groupOf(session) === group) })).filter(
    (part) => part.sessions.length > 0,
  );

const countLost = (links: Link[], provider: ProviderId): number =>
  links.flatMap((link) => link.lastSeen).filter((session) => session.provider === provider).length;

export const marksOf = (snapshot: Snapshot): Indicator[] => trayStateOf(snapshot).indicators;

/** As "2 need you · 1 working". */
export function summarize({ sessions, links }: Pick<Snapshot, 'sessions' | 'links'>, provider: ProviderId): string {
  const count = (group: Group): number =>
    sessions.filter((session) => session.provider === provider && groupOf(session) === group).length;
  const [waiting, working] = [count('needs-you'), count('working')];
  const lost = countLost(links, provider);
  const parts = [
    waiting && `${waiting} ${waiting === 1 ? 'needs' : 'need'} you`,
    working && `${working} working`,
    lost && `${lost} disconnected`,
  ];
  return parts.filter(Boolean).join(' · ') || 'Idle';
}

export const summarizeAll = (words: Words, snapshot: Snapshot): string =>
  providersIn(snapshot)
    .map((provider) => `${words.providerName(provider)}: ${summarize(snapshot, provider)}`)
    .join('\n');

/** Null unless alerts are paused now. */
export function describePause({ alerts }: Settings, now: number): string | null {
  const until = Date.parse(alerts.pausedUntil ?? '');
  return until > now ? `Alerts paused until ${formatClock(until, now)}` : null;
}

export interface Gauge {
  name: string;
  /** Null once the window has reset, since the figure then says nothing. */
  percent: number | null;
  reset: string;
  level: 'low' | 'high' | 'full';
}

const WINDOW_NAMES: Record<UsageWindow['window'], string> = { 'five-hour': '5 hours', weekly: 'Week' };

function describeReset(reset: number, now: number): string {
  if (reset <= now) return 'has reset since';
  return `resets ${reset - now < DAY ? formatClock(reset, now) : `in ${formatDuration(reset - now)}`}`;
}

export function gaugeOf(usage: UsageWindow, now: number): Gauge {
  const reset = Date.parse(usage.resetsAt);
  const percent = reset > now ? Math.floor(Math.min(100, Math.max(0, usage.usedPercent))) : null;
  return {
    name: WINDOW_NAMES[usage.window] ?? formatDuration(usage.minutes * MINUTE),
    percent,
    reset: describeReset(reset, now),
    level: percent === 100 ? 'full' : (percent ?? 0) >= 80 ? 'high' : 'low',
  };
}

/** The age of the oldest figure. */
export function describeUsageAge(usage: UsageWindow[], now: number): string {
  const age = now - Math.min(...usage.map((window) => Date.parse(window.at)));
  return age < MINUTE ? 'just now' : `${formatDuration(age)} ago`;
}
