import { Notification } from 'electron';
import { alertText } from '../core/alert-text.ts';
import type { Alert } from '../core/alerts.ts';
import type { Message } from '../core/bridge.ts';
import type { Intent } from '../core/intents.ts';
import type { Session } from '../core/snapshot.ts';
import type { Hub } from '../engine/hub.ts';
import type { Island } from './island.ts';
import type { Presence } from './presence.ts';
import type { Attempt } from './problems.ts';
import { playSound } from './sound.ts';
import { trace } from './trace.ts';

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

/** Brings the hub's alerts and notices to the user. What deserves one is not decided here. */
export class Delivery {
  /** A notification that nothing refers to loses its click handler to the garbage collector. */
  private kept: Notification[] = [];

  constructor(private readonly around: Surroundings) {
    around.hub.on('alert', (alert) => this.alert(alert));
    around.hub.on('notice', (notice) => this.tell(notice, notice.session));
  }

  /** A click jumps to the session, or with none opens the popover. */
  tell({ title, body }: Message, session: Session | null): void {
    const { island, run } = this.around;
    if (!Notification.isSupported()) {
      island.announce({ title, body });
      return;
    }
    // Silent, because our own sounds tell a stall from a finished turn.
    const notification = new Notification({ title, body: asBody(body), silent: true });
    notification.on('failed', () => island.announce({ title, body }));
    notification.on('click', () => run(session ? { type: 'jump', uid: session.uid } : { type: 'open-popover' }));
    this.kept = [...this.kept.slice(1 - MOST_KEPT), notification];
    notification.show();
  }

  private alert(alert: Alert): void {
    const { hub, presence, attempt } = this.around;
    const [first, second] = alert.sessions;
    this.tell(alertText(alert, hub.settings.alerts.showDetail, Date.now()), second ? null : (first ?? null));
    trace('alert-shown', alert.kind);
    const sound = alert.kind === 'stalled' ? 'stalled' : 'yourTurn';
    if (hub.settings.sounds[sound] && !presence.locked) void attempt('Sound', () => playSound(sound));
  }
}
