import { EventEmitter } from 'node:events';
import { powerMonitor, systemPreferences } from 'electron';
import { MINUTE } from '../../core/time.ts';
import type { Presence } from '../os/presence.ts';

/** GNOME writes a new file for each picture that an icon is given. */
export const isTrayCostly = process.platform === 'linux' && /\bgnome\b/i.test(process.env.XDG_CURRENT_DESKTOP ?? '');

/** Whether marks should keep still: nobody sees them, the battery pays for them, or the user asked for less motion. */
export class Stillness extends EventEmitter<{ change: [] }> {
  private isOnBattery = powerMonitor.isOnBatteryPower();

  constructor(private readonly presence: Presence) {
    super();
    const setBattery = (isOnBattery: boolean): void => {
      if (isOnBattery === this.isOnBattery) return;
      this.isOnBattery = isOnBattery;
      this.emit('change');
    };
    powerMonitor.on('on-battery', () => setBattery(true)).on('on-ac', () => setBattery(false));
    // Linux sends neither event.
    if (process.platform === 'linux') setInterval(() => setBattery(powerMonitor.isOnBatteryPower()), MINUTE);
    presence.on('change', () => this.emit('change'));
  }

  get isStill(): boolean {
    return (
      this.isOnBattery ||
      this.presence.lockedUntilChange ||
      systemPreferences.getAnimationSettings().prefersReducedMotion
    );
  }
}
