import type { Notice } from '../../core/alerts/alerts.ts';
import { wantsNotice } from '../../core/alerts/mutes.ts';
import type { Hub } from '../hub.ts';
import { shareNotice } from './notice-file.ts';

/** Only the process that acts has notices, and a daemon has no screen to show them on. */
export default function shareNotices(hub: Hub): () => void {
  // The notice may be about the very disk that refuses it, and the log has it too.
  const share = (notice: Notice): void => {
    if (wantsNotice(notice, hub.settings.alerts, Date.now())) shareNotice(notice).catch(() => {});
  };
  hub.on('notice', share);
  return () => void hub.off('notice', share);
}
