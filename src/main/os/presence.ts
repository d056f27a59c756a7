import { EventEmitter } from 'node:events';
import { app, powerMonitor } from 'electron';

/** Whether anybody is there to see or hear the app. Made before Electron is ready. */
export class Presence extends EventEmitter<{ change: [] }> {
  private lockedByEvent = false;

  constructor() {
    super();
    app.once('ready', () => {
      powerMonitor.on('lock-screen', () => this.set(true)).on('unlock-screen', () => this.set(false));
    });
  }

  /** A locked screen counts as away at once. */
  get idleSeconds(): number {
    if (!app.isReady()) return 0;
    return this.locked ? Number.POSITIVE_INFINITY : powerMonitor.getSystemIdleTime();
  }

  /** Linux sends no event, and no system sends one for a lock that came before the launch. */
  get locked(): boolean {
    return this.lockedByEvent || powerMonitor.getSystemIdleState(1) === 'locked';
  }

  /** Only a lock whose end will be announced. */
  get lockedUntilChange(): boolean {
    return this.lockedByEvent;
  }

  private set(locked: boolean): void {
    this.lockedByEvent = locked;
    this.emit('change');
  }
}
