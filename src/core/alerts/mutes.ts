import type { Settings } from '../settings/settings.ts';
import type { Session } from '../snapshot.ts';
import { isWithin } from '../text.ts';
import type { Notice } from './alerts.ts';
import { isScripted } from './attention.ts';

type AlertSettings = Settings['alerts'];

export const isMuted = (session: Session, alerts: AlertSettings): boolean =>
  alerts.mutedSessions.includes(session.uid) ||
  alerts.mutedProviders.includes(session.provider) ||
  alerts.mutedFolders.some((folder) => session.cwd !== null && isWithin(session.cwd, folder)) ||
  (isScripted(session) && !alerts.headless);

/** Null unless alerts are paused now. */
export function pausedUntil(alerts: AlertSettings, now: number): number | null {
  const until = Date.parse(alerts.pausedUntil ?? '');
  return until > now ? until : null;
}

/** Paused, or in quiet hours. */
export function isQuiet(alerts: AlertSettings, now: number): boolean {
  if (pausedUntil(alerts, now) !== null) return true;
  const { enabled, from, to } = alerts.quietHours;
  // The settings hold `22:00`, whatever clock the user reads.
  const time = new Date(now).toTimeString().slice(0, 5);
  return enabled && (from <= to ? time >= from && time < to : time >= from || time < to);
}

export const wantsAlert = (session: Session, alerts: AlertSettings, now: number): boolean =>
  (session.state === 'stalled' ? alerts.stalled : alerts.yourTurn) &&
  !isMuted(session, alerts) &&
  !isQuiet(alerts, now);

export const wantsNotice = ({ session }: Notice, alerts: AlertSettings, now: number): boolean =>
  !isQuiet(alerts, now) && !(session && isMuted(session, alerts));
