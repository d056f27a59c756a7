import { Notification } from 'electron';
import type { Alert, Notice } from '../core/alerts/alerts.ts';
import { isSameNews } from '../core/alerts/attention.ts';
import type { Session } from '../core/snapshot.ts';
import { hearSharedNotices } from '../engine/alerts/notice-file.ts';
import type { Hub } from '../engine/hub.ts';
import { alertText } from '../ui/alerts/alert-text.ts';
import type { Announcement } from '../ui/ipc/bridge.ts';
import type { Intent } from '../ui/ipc/intents.ts';
import type { Presence } from './os/presence.ts';
import { playSound } from './os/sound.ts';
import type { Attempt } from './problems.ts';
import { trace } from './trace.ts';
import type { Island } from './windows/island.ts';
import { words } from './words.ts';

const MOST_KEPT = 50;

interface Surroundings {
  hub: Hub;
  island: Island;
  presence: Presence;
  attempt: Attempt;
  run: (intent: Intent) => void;
}

// Linux notification servers read a body as markup.
const asBody = (text: string): string =>
  process.platform === 'linux' ? text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;') : text;

/** A finished turn is no news to someone who is looking at it. */
async function withoutWatched(sessions: Session[]): Promise<Session[]> {
  const isWatched = async (session: Session): Promise<boolean> =>
    session.reason === 'done' && (await import('../engine/jump/jump.ts')).isInFront(session);
  const watched = await Promise.all(sessions.map(isWatched));
  return sessions.filter((_session, index) => !watched[index]);
}

/** Brings the hub's alerts and notices to the user. */
export class Delivery {
  /** With the sessions that each one alerts to. Unreferenced, it would lose its click handler to the collector. */
  private readonly shown = new Map<Notification, Session[]>();

  constructor(private readonly around: Surroundings) {
    around.hub.on('alert', (alert) => void around.attempt('Alerts', () => this.alert(alert)));
    const tellNotice = ({ title, body, session }: Notice): void =>
      this.tell({ title: words().say(title), body: words().say(body) }, session);
    around.hub.on('notice', tellNotice);
    hearSharedNotices(around.hub, tellNotice);
    around.hub.on('snapshot', () => this.withdrawAnswered());
  }

  /** A click jumps to `target`, or with none opens the popover. */
  tell({ title, body }: Announcement, target: Session | null, about: Session[] = []): void {
    const { island, run } = this.around;
    if (!Notification.isSupported()) {
      island.announce({ title, body });
      return;
    }
    // Silent, because our own sounds tell a stall from a finished turn.
    const notification = new Notification({ title, body: asBody(body), silent: true });
    notification.on('failed', () => island.announce({ title, body }));
    notification.on('click', () => run(target ? { type: 'jump', uid: target.uid } : { type: 'open-popover' }));
    this.shown.set(notification, about);
    for (const old of [...this.shown.keys()].slice(0, -MOST_KEPT)) this.withdraw(old);
    notification.show();
  }

  private async alert({ kind, sessions: all }: Alert): Promise<void> {
    const { hub, presence, attempt } = this.around;
    const { locked } = presence;
    const sessions = locked ? all : await withoutWatched(all);
    const [first, second] = sessions;
    if (!first) return;
    const text = alertText(
      words(),
      { kind, sessions },
      { to: 'desktop', showDetail: hub.settings.alerts.showDetail },
      Date.now(),
    );
    this.tell(text, second ? null : first, sessions);
    trace('alert-shown', kind);
    const sound = kind === 'stalled' ? 'stalled' : 'yourTurn';
    if (hub.settings.sounds[sound] && !locked) await attempt('Sound', () => playSound(sound));
  }

  private withdrawAnswered(): void {
    const waiting = this.around.hub.snapshot.sessions.filter((session) => session.needsYou);
    const stillWaits = (told: Session): boolean => waiting.some((session) => isSameNews(told, session));
    for (const [notification, about] of this.shown) {
      if (about.length > 0 && !about.some(stillWaits)) this.withdraw(notification);
    }
  }

  private withdraw(notification: Notification): void {
    this.shown.delete(notification);
    notification.close();
  }
}
