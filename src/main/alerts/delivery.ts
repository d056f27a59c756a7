import { Notification } from 'electron';
import { type Alert, type Notice, stillStands } from '../../core/alerts/alerts.ts';
import { wantsNotice } from '../../core/alerts/mutes.ts';
import type { Session } from '../../core/snapshot.ts';
import { SECOND } from '../../core/time.ts';
import { hearSharedNotices } from '../../engine/alerts/notice-file.ts';
import type { Hub } from '../../engine/hub.ts';
import { alertText } from '../../ui/alerts/alert-text.ts';
import type { Announcement } from '../../ui/ipc/bridge.ts';
import type { Intent } from '../../ui/ipc/intents.ts';
import type { Presence } from '../os/presence.ts';
import { playSound } from '../os/sound.ts';
import type { Reporter } from '../problems.ts';
import { trace } from '../trace.ts';
import type { Island } from '../windows/island.ts';
import { words } from '../words.ts';
import { resultsInFront } from './in-front.ts';

const MOST_KEPT = 50;
const REMARK_FOR = 8 * SECOND;

interface Surroundings {
  hub: Hub;
  island: Island;
  presence: Presence;
  reporting: Reporter;
  run: (intent: Intent) => void;
}

/** A notification, or the island in its place. */
interface Shown {
  /** The sessions whose news it is. It is withdrawn once none of them waits. */
  about: Session[];
  /** Unreferenced, it would lose its click handler to the collector. */
  notification?: Notification;
  leaveIsland?: () => void;
}

// Linux notification servers read a body as markup.
const asBody = (text: string): string =>
  process.platform === 'linux' ? text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;') : text;

/** Brings the hub's alerts and notices to the user. */
export class Delivery {
  private readonly shown = new Set<Shown>();

  constructor(private readonly around: Surroundings) {
    const { hub, reporting } = around;
    hub.on('alert', (alert) => void reporting({ code: 'app-part', part: 'alerts' }, () => this.alert(alert)));
    hub.on('notice', (notice) => this.notice(notice));
    hearSharedNotices(hub, (notice) => this.notice(notice));
    hub.on('snapshot', () => this.withdrawAnswered());
  }

  /** Says what came of something that the user has just done. */
  remark(body: string): void {
    const shown = this.show({ title: words().say({ code: 'app-name' }), body }, null, []);
    setTimeout(() => this.withdraw(shown), REMARK_FOR);
  }

  /** The popover lists every session's news, so the island need not stand in for it any longer. */
  sawList(): void {
    for (const { about, leaveIsland } of this.shown) if (about.length > 0) leaveIsland?.();
  }

  private notice(notice: Notice): void {
    if (!wantsNotice(notice, this.around.hub.settings.alerts, Date.now())) return;
    this.show({ title: words().say(notice.title), body: words().say(notice.body) }, notice.session, []);
  }

  private async alert({ kind, sessions: all }: Alert): Promise<void> {
    const { hub, presence, reporting } = this.around;
    const { locked } = presence;
    // A finished turn is no news to someone who is looking at it.
    const watched = locked ? [] : await resultsInFront(all.filter(({ reason }) => reason === 'done'));
    const sessions = all.filter(
      (session) => !watched.includes(session) && stillStands(session, hub.session(session.uid)),
    );
    const [first, second] = sessions;
    if (!first) return;
    const { showDetail } = hub.settings.alerts;
    this.show(
      alertText(words(), { kind, sessions }, { to: 'desktop', showDetail }, Date.now()),
      second ? null : first,
      sessions,
    );
    trace('alert-shown', kind);
    const sound = kind === 'stalled' ? 'stalled' : 'yourTurn';
    if (hub.settings.sounds[sound] && !locked)
      await reporting({ code: 'app-part', part: 'sound' }, () => playSound(sound));
  }

  /** A click jumps to `target`, or with none opens the popover. */
  private show({ title, body }: Announcement, target: Session | null, about: Session[]): Shown {
    const { island, run } = this.around;
    const shown: Shown = { about };
    const onClick = (): void => run(target ? { type: 'jump', uid: target.uid } : { type: 'open-popover' });
    const standIn = (): void => {
      if (this.shown.has(shown)) shown.leaveIsland = island.announce({ title, body, onClick });
    };
    this.shown.add(shown);
    for (const old of [...this.shown].slice(0, -MOST_KEPT)) this.withdraw(old);
    if (Notification.isSupported()) {
      // Silent, because our own sounds tell a stall from a finished turn.
      shown.notification = new Notification({ title, body: asBody(body), silent: true });
      shown.notification.on('failed', standIn).on('click', onClick).show();
    } else standIn();
    return shown;
  }

  private withdrawAnswered(): void {
    const stillWaits = (told: Session): boolean => stillStands(told, this.around.hub.session(told.uid));
    for (const shown of this.shown) if (shown.about.length > 0 && !shown.about.some(stillWaits)) this.withdraw(shown);
  }

  private withdraw(shown: Shown): void {
    this.shown.delete(shown);
    shown.notification?.close();
    shown.leaveIsland?.();
  }
}
