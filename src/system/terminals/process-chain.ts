import type { ProcessInfo } from '../../core/processes.ts';
import type { Machine } from './machine.ts';

/** A process that the user faces, and then its ancestors, nearest first. */
export type ProcessChain = [ProcessInfo, ...ProcessInfo[]];

export async function chainAt(pid: number, machine: Machine): Promise<ProcessChain | null> {
  const first = await machine.process(pid);
  if (!first) return null;
  const chain: ProcessChain = [first];
  for (const child of chain) {
    const parent = child.parent > 1 ? await machine.process(child.parent) : undefined;
    // Windows keeps the pid of a parent that has gone, and reuses it.
    const isReused = machine.platform === 'win32' && (parent?.startedAt ?? 0) > (child.startedAt ?? Infinity);
    if (parent && !isReused && !chain.some((known) => known.pid === parent.pid)) chain.push(parent);
  }
  return chain;
}
