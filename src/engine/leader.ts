import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { asNumber, asText } from '../core/json.ts';
import { causeOf, type Message } from '../core/messages/message.ts';
import type { ProcessClaim } from '../core/processes.ts';
import { SECOND } from '../core/time.ts';
import { orNull, readFields } from '../system/files.ts';
import { isRunning, livenessOf, processes } from '../system/processes/processes.ts';
import { dataFolder } from './store/data-folder.ts';

const RETRY_EVERY = 2 * SECOND;

const claimPath = (): string => join(dataFolder(), 'acting.json');

function readClaim(): ProcessClaim | null {
  const claim = readFields(claimPath()) ?? {};
  const pid = asNumber(claim.pid);
  return pid ? { pid, startTicks: asText(claim.startTicks), runningAt: asNumber(claim.runningAt) } : null;
}

/** The process that fires triggers and sends pushes, if one runs. A crash frees the role, as the claim names a process. */
export async function actingPid(): Promise<number | null> {
  const claim = readClaim();
  return claim && (await livenessOf([claim]))[0] !== 'gone' ? claim.pid : null;
}

/** Returns whoever acts now. */
async function claim(): Promise<number> {
  const { withLock, writePrivately } = await import('../system/writing.ts');
  const { pid } = process;
  const startTicks = processes.spawns ? null : (await processes.list([pid]))?.[0]?.startTicks;
  return withLock(claimPath(), async () => {
    const holder = await actingPid();
    if (holder !== null && holder !== pid) return holder;
    await writePrivately(claimPath(), JSON.stringify({ version: 1, pid, startTicks, runningAt: Date.now() }));
    return pid;
  });
}

/** Calls `onActing` once this process is the one that acts, now or when the other ends. Returns a way to step down. */
export function whenActing(onActing: () => void, onFailure: (message: Message | null) => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  let holder: number | null = null;
  let isStopped = false;
  const stepDown = (): void => {
    isStopped = true;
    clearTimeout(timer);
    if (readClaim()?.pid === process.pid) orNull(() => rmSync(claimPath()));
  };
  const tryToAct = async (): Promise<void> => {
    if (holder === null || !isRunning(holder) || readClaim()?.pid !== holder) {
      try {
        holder = await claim();
        onFailure(null);
      } catch (error) {
        onFailure(causeOf(error));
      }
    }
    if (isStopped) stepDown();
    else if (holder === process.pid) onActing();
    else timer = setTimeout(tryToAct, RETRY_EVERY);
  };
  void tryToAct();
  return stepDown;
}
