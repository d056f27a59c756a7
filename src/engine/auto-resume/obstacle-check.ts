import { obstacleAhead } from '../../core/auto-resume/plan.ts';
import type { Trigger } from '../../core/auto-resume/trigger.ts';
import type { Obstacle } from '../../core/messages/obstacles.ts';
import { STATE_OF } from '../../core/snapshot.ts';
import { MINUTE, SECOND } from '../../core/time.ts';
import { inspect } from './inspect.ts';
import type { SessionFinder } from './session-finder.ts';

/** A screen settles within moments of a stop. After that little changes, and each look can start a program. */
const PAUSES = { first: 3 * SECOND, longest: MINUTE };

interface Look {
  /** Whatever of the session and the trigger bears on the result. */
  basis: string;
  at: number;
  pause: number;
}

/** Finds what on this machine would stop the runs that are promised to stopped sessions. */
export class ObstacleCheck {
  private looks = new Map<string, Look>();

  constructor(private readonly finder: SessionFinder) {}

  /** By trigger, for those that are due another look. One whose look fails is left out, and meets that fault when it fires. */
  async of(triggers: Trigger[]): Promise<Map<string, Obstacle | null>> {
    const [earlier, now] = [this.looks, Date.now()];
    const obstacles = new Map<string, Obstacle | null>();
    this.looks = new Map();
    const check = async (trigger: Trigger): Promise<void> => {
      const { id, promised, message, confirmed, skipApprovals } = trigger;
      const found = promised && promised.at > now ? await this.finder.find(trigger) : null;
      if (!found) return;
      const { key, reason, open, pid, dialogOpen, cwd } = found.session;
      if (STATE_OF[reason] !== 'stalled') return void obstacles.set(id, null);
      const basis = JSON.stringify([promised?.key, key, open, pid, dialogOpen, cwd, message, confirmed, skipApprovals]);
      const last = earlier.get(id)?.basis === basis ? earlier.get(id) : undefined;
      if (last && Math.abs(now - last.at) < last.pause) return void this.looks.set(id, last);
      this.looks.set(id, { basis, at: now, pause: last ? Math.min(2 * last.pause, PAUSES.longest) : PAUSES.first });
      obstacles.set(id, obstacleAhead(trigger, await inspect(found)));
    };
    await Promise.allSettled(triggers.map(check));
    return obstacles;
  }
}
