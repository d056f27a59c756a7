import { isDeepStrictEqual } from 'node:util';
import { isOpen, updateAttempt } from '../../core/auto-resume/ledger.ts';
import { EMPTY_TRAIL, judge } from '../../core/auto-resume/outcome.ts';
import type { Report } from '../../core/auto-resume/resumer.ts';
import type { Attempt } from '../../core/auto-resume/trigger.ts';
import type { Session } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import { isRunning, livenessOf } from '../../system/processes/processes.ts';
import { dropOutput, reportOf } from './attempt-folder.ts';
import type { Lookout } from './lookout.ts';
import { changeLedger } from './store.ts';
import { cursorAt, readTrail, type TrailCursor } from './transcript-lines.ts';

const NO_REPORT: Report = { denied: [], error: null, refusedAsOpen: false };

/** Follows open attempts to their end, from the files alone, so that any process can take over from another. */
export class Follower {
  private readonly cursors = new Map<string, TrailCursor>();
  private readonly checked = new Set<string>();

  constructor(private readonly lookout: Lookout) {}

  /** The attempt as it stands now. Nothing is stored. */
  private async peek(attempt: Attempt): Promise<Attempt> {
    const known = (await this.lookout.find(attempt))?.session;
    const alive = await this.isAlive(attempt);
    const guess = await this.judged(attempt, known, alive, NO_REPORT);
    if (isOpen(guess)) return guess;
    // A snapshot can lag behind, and an ending is final.
    return this.judged(attempt, (await this.lookout.look(attempt))?.session, alive, await reportOf(attempt));
  }

  /** Stores the attempt's next step and returns it; null if there is none, or another process stored it first. */
  async advance(attempt: Attempt): Promise<Attempt | null> {
    const next = await this.peek(attempt);
    if (isDeepStrictEqual(next, attempt)) return null;
    const stored = await changeLedger((ledger) =>
      ledger.attempts.some((current) => isDeepStrictEqual(current, attempt))
        ? updateAttempt(ledger, attempt.id, next)
        : null,
    );
    if (stored && !isOpen(stored)) {
      this.cursors.delete(attempt.id);
      this.checked.delete(attempt.id);
      await dropOutput(attempt.id);
    }
    return stored;
  }

  /** The process table can cost a spawn, so a pid is checked for reuse only when it is first taken over. */
  private async isAlive({ id, process }: Attempt): Promise<boolean | null> {
    if (process === null) return null;
    if (this.checked.has(id)) return isRunning(process.pid);
    const isOurs = (await livenessOf([process]))[0] !== 'gone';
    if (isOurs) this.checked.add(id);
    return isOurs;
  }

  private async judged(
    attempt: Attempt,
    session: Session | undefined,
    alive: boolean | null,
    report: Report,
  ): Promise<Attempt> {
    const { id, before, provider } = attempt;
    const cursor = this.cursors.get(id) ?? (before && cursorAt(before.transcript, before.size));
    if (cursor) this.cursors.set(id, cursor);
    const trail = cursor ? await readTrail(cursor, provider) : EMPTY_TRAIL;
    const next = { ...attempt, ...judge(attempt, { session, trail, alive, report }, Date.now()) };
    return { ...next, detail: next.detail && plainLine(next.detail) };
  }
}
