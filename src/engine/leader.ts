import { rmSync, utimesSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { asNumber } from '../core/json.ts';
import { causeOf, type Message } from '../core/messages/message.ts';
import { hasSlept, SECOND } from '../core/time.ts';
import { orNull, readFields, statOf } from '../system/files.ts';
import { isRunning } from '../system/processes/processes.ts';
import { dataFolder } from './store/data-folder.ts';

const BEAT = 5 * SECOND;
const RETRY_EVERY = 2 * SECOND;
/** A leader that has not touched its claim for this long is frozen, or its pid has been reused. */
const STALE_AFTER = 4 * BEAT;

const claimPath = (): string => join(dataFolder(), 'acting.json');
const claimant = (): number | null => asNumber(readFields(claimPath())?.pid);

/** The process that fires triggers and sends pushes, if one does. */
export function leaderPid(): number | null {
  const pid = claimant();
  const age = Math.abs(Date.now() - (statOf(claimPath())?.mtimeMs ?? 0));
  return pid && age < Math.min(STALE_AFTER, uptime() * SECOND) && isRunning(pid) ? pid : null;
}

export const leaderSince = (): number => asNumber(readFields(claimPath())?.runningAt) ?? 0;

async function claim(): Promise<void> {
  const { withLock, writePrivately } = await import('../system/disk/writing.ts');
  const content = JSON.stringify({ version: 1, pid: process.pid, runningAt: Date.now() });
  await withLock(claimPath(), () => writePrivately(claimPath(), content, { onlyIf: () => leaderPid() === null }));
}

interface Listener {
  onChange(leads: boolean): void;
  /** Null once the claim can be written again. */
  onFailure(cause: Message | null): void;
}

/** Makes this process the one that leads whenever no other does, and keeps proving that it is alive. */
export class Leadership {
  private isLeading = false;
  private isStopped = false;
  private timer: NodeJS.Timeout | undefined;
  private tickedAt = Date.now();

  constructor(private readonly listener: Listener) {
    void this.tick();
  }

  /** Ask right before acting: a process that was frozen may have been displaced meanwhile. */
  leads(): boolean {
    return this.isLeading && this.prove();
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
    if (claimant() === process.pid) orNull(() => rmSync(claimPath()));
  }

  /** Touching the claim needs no room on a full disk. */
  private prove(): boolean {
    if (claimant() !== process.pid) return false;
    orNull(() => utimesSync(claimPath(), new Date(), new Date()));
    return true;
  }

  private async tick(): Promise<void> {
    // The leader has slept too, and gets a moment to show that it is back.
    const hasWoken = hasSlept(this.tickedAt, Date.now(), BEAT);
    if (!this.prove() && !hasWoken && leaderPid() === null)
      this.listener.onFailure(await claim().then(() => null, causeOf));
    if (this.isStopped) return this.stop();
    const isLeading = claimant() === process.pid;
    if (isLeading !== this.isLeading) {
      this.isLeading = isLeading;
      this.listener.onChange(isLeading);
    }
    this.tickedAt = Date.now();
    this.timer = setTimeout(() => void this.tick(), isLeading || hasWoken ? BEAT : RETRY_EVERY);
  }
}
