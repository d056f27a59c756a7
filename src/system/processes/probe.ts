import type { ProcessInfo } from '../../core/processes.ts';

export interface Holders {
  /** The process that has each file locked or open. */
  held: Map<string, number>;
  /** Processes that might hold the rest. Null when even that is unknown. */
  suspects: number[] | null;
}

/** What one operating system can say about its processes. A failed look-up is null, never an empty list. */
export interface ProcessProbe {
  /** Each look-up starts a program. */
  spawns: boolean;
  /** Those pids, or every process. */
  list(pids?: number[]): Promise<ProcessInfo[] | null>;
  /** Takes no lock. Only processes whose name starts with `program` count as having a file open. */
  holders(files: string[], program: string): Promise<Holders>;
  /** The working folder of each of those processes for which it can be told. */
  foldersOf(pids: number[]): Promise<Map<number, string>>;
  /** How far each of a process's descriptors for a file has got. Null where its descriptors cannot be seen. */
  offsetsIn?(pid: number, file: string): number[] | null;
}

export const CANNOT_TELL: Holders = { held: new Map(), suspects: null };

/** A process that belongs to another user exists too. */
export function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
