import { isMuted, isQuiet } from '../../core/alerts/mutes.ts';
import { liftNotices } from '../../core/auto-resume/lifted.ts';
import { limitResetOf } from '../../core/auto-resume/schedule.ts';
import { SECOND } from '../../core/time.ts';
import type { Hub } from '../hub.ts';

/** A timer does not count time asleep, so the clock is read this often while a limit lasts. */
const TICK = 5 * SECOND;

/** Says when a usage limit lifts, trigger or no trigger. */
export default function tellLiftedLimits(hub: Hub): () => void {
  let toldUntil = Date.now();
  let timer: NodeJS.Timeout | undefined;

  function check(): void {
    clearTimeout(timer);
    const { alerts } = hub.settings;
    const sessions = hub.snapshot.sessions.filter((session) => alerts.stalled && !isMuted(session, alerts));
    const now = Date.now();
    if (!isQuiet(alerts, now)) for (const notice of liftNotices(sessions, toldUntil, now)) hub.notify(notice);
    toldUntil = now;
    if (sessions.some((session) => (limitResetOf(session) ?? 0) > now)) timer = setTimeout(check, TICK);
  }

  hub.on('snapshot', check);
  check();
  return () => {
    clearTimeout(timer);
    hub.off('snapshot', check);
  };
}
