import type { Notice } from '../alerts/alerts.ts';
import { nameOf } from '../providers/by-id.ts';
import type { Session } from '../snapshot.ts';
import { projectOf } from '../snapshot.ts';
import { plural } from '../text.ts';
import { limitResetOf } from './schedule.ts';

/** One notice for each account whose limit lifted after `from` and by `now`. */
export function liftNotices(sessions: Session[], from: number, now: number): Notice[] {
  const lifted = sessions.filter((session) => {
    const reset = limitResetOf(session);
    return reset !== null && reset > from && reset <= now;
  });
  return [...new Set(lifted.map(({ source }) => source))].flatMap((source) => {
    const own = lifted.filter((session) => session.source === source);
    const projects = [...new Set(own.map(projectOf))].filter(Boolean).slice(0, 4).join(', ');
    return own.slice(0, 1).map((session) => ({
      title: `${nameOf(session.provider)} · The usage limit has lifted`,
      body: `${plural(own.length, 'session')} can go on${projects && `: ${projects}`}`,
      session,
    }));
  });
}
