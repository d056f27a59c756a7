import { setTimeout as delay } from 'node:timers/promises';
import { SECOND } from '../../core/time.ts';
import { outputOf } from '../run.ts';

const SAMPLE_EVERY = 500;
const LONGEST_WATCH = 12 * SECOND;
/** A reply that is on its way never pauses for this long. */
const LONGEST_PAUSE = 4 * SECOND;
/** A telemetry call is answered once, and a keep-alive ping is smaller than any piece of a reply. */
const PIECES = 3;
const LEAST_PIECE_BYTES = 90;

export interface Connection {
  /** Its two ends. */
  name: string;
  received: number;
  /** The time since it last received anything, where the system tells. */
  idleFor: number | null;
  /** How many packets those bytes came in, where the system tells. */
  packets?: number;
}

/** `ss` prints a line for each connection, and its counters on an indented one. */
export const parseSs = (output: string, pid: number): Connection[] =>
  output
    .split(/\n(?=\S)/)
    .filter((entry) => entry.includes(`pid=${pid},`))
    .map((entry) => ({
      name: entry.split(/\s+/).slice(3, 5).join(' '),
      received: Number(/\bbytes_received:(\d+)/.exec(entry)?.[1] ?? 0),
      idleFor: Number(/\blastrcv:(\d+)/.exec(entry)?.[1] ?? 0),
      packets: Number(/\bdata_segs_in:(\d+)/.exec(entry)?.[1] ?? 0),
    }));

/** `nettop` prints a row for the process, and then one for each of its connections. */
export const parseNettop = (output: string): Connection[] =>
  [...output.matchAll(/(tcp[46] [^,]*<->[^,]*),(\d+)/g)].map(([, name = '', bytes]) => ({
    name,
    received: Number(bytes),
    idleFor: null,
  }));

async function connectionsOf(pid: number): Promise<Connection[]> {
  if (process.platform === 'linux') return parseSs((await outputOf('ss', ['-tinpH'])) ?? '', pid);
  if (process.platform !== 'darwin') return [];
  return parseNettop(
    (await outputOf('nettop', ['-n', '-x', '-m', 'tcp', '-L', '1', '-J', 'bytes_in', '-p', String(pid)])) ?? '',
  );
}

/** A guess that takes no time, from when bytes last reached that process. Only Linux remembers that. */
export async function hasJustReceived(pid: number): Promise<boolean> {
  const connections = process.platform === 'linux' ? await connectionsOf(pid) : [];
  return connections.some(
    ({ received, idleFor, packets = 0 }) =>
      packets >= PIECES && received >= packets * LEAST_PIECE_BYTES && (idleFor ?? Infinity) < LONGEST_PAUSE,
  );
}

/** Whether a stream keeps reaching that process on one connection. False also where that cannot be told. */
export async function isReceiving(pid: number): Promise<boolean> {
  const began = performance.now();
  const seen = new Map<string, { received: number; pieces: number; at: number }>();
  for (let now = began; now - began < LONGEST_WATCH; now = performance.now()) {
    let mayBeStream = false;
    for (const { name, received, idleFor } of await connectionsOf(pid)) {
      const before = seen.get(name) ?? { received, pieces: 0, at: now - (idleFor ?? 0) };
      const isPiece = received - before.received >= LEAST_PIECE_BYTES;
      const after = isPiece ? { received, pieces: before.pieces + 1, at: now } : { ...before, received };
      if (after.pieces >= PIECES) return true;
      seen.set(name, after);
      mayBeStream ||= now - after.at < LONGEST_PAUSE;
    }
    if (!mayBeStream) return false;
    await delay(SAMPLE_EVERY);
  }
  return false;
}
