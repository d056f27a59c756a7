import { matchesClaim, type ProcessClaim } from '../../core/processes.ts';
import type { Liveness } from '../../core/state/evidence.ts';
import { cimProbe } from './cim.ts';
import { exists, type ProcessProbe } from './probe.ts';
import { isZombie, procProbe } from './proc.ts';
import { psProbe } from './ps.ts';

const isLinux = process.platform === 'linux';

/** This system's process table. */
export const processes: ProcessProbe =
  process.platform === 'win32'
    ? cimProbe
    : isLinux && process.env.AGENT_ISLAND_PROCESSES !== 'ps'
      ? procProbe
      : psProbe;

/** Starts no program, so it can be asked at every tick. */
export const isRunning = (pid: number): boolean => exists(pid) && !(isLinux && isZombie(pid));

/** Whether each claim's process still runs, in one look-up at most. */
export async function livenessOf(claims: ProcessClaim[]): Promise<Liveness[]> {
  const running = claims.map(({ pid }) => pid).filter(isRunning);
  const table = running.length > 0 ? await processes.list(running) : [];
  return claims.map((claim) => {
    const found = table?.find(({ pid }) => pid === claim.pid);
    if (found) return matchesClaim(found, claim) ? 'alive' : 'gone';
    return isRunning(claim.pid) ? 'unknown' : 'gone';
  });
}
