import { readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { believableStart, type ProcessInfo } from '../../core/processes.ts';
import { namesIn, orNull, statOf } from '../files.ts';
import { CANNOT_TELL, type Holders, type ProcessProbe } from './probe.ts';

const TICK = 10;
const PSEUDO_TERMINAL_MAJOR = 136;

const read = (path: string): string | null => orNull(() => readFileSync(`/proc/${path}`, 'utf8'));

const linkOf = (path: string): string | null => orNull(() => readlinkSync(`/proc/${path}`));

const allPids = (): number[] | undefined => namesIn('/proc')?.map(Number).filter(Number.isInteger);

function ttyName(device: number): string | null {
  const minor = (device & 0xff) | ((device >> 12) & 0xfff00);
  return ((device >> 8) & 0xfff) === PSEUDO_TERMINAL_MAJOR ? `/dev/pts/${minor}` : null;
}

/** A process's name may hold spaces and brackets, so fields count from the last bracket. */
const statFields = (stat: string): string[] => stat.slice(stat.lastIndexOf(')') + 2).split(' ');

/** It has ended, and only its parent has yet to notice. One that still has its program has not, and that is quicker to learn. */
export const isZombie = (pid: number): boolean =>
  linkOf(`${pid}/exe`) === null && statFields(read(`${pid}/stat`) ?? '')[0] === 'Z';

function describe(pid: number, bootedAt: number): ProcessInfo[] {
  const [state, parent, , , tty, ...rest] = statFields(read(`${pid}/stat`) ?? '');
  const startTicks = rest[14];
  if (startTicks === undefined || state === 'Z') return [];
  return [
    {
      pid,
      parent: Number(parent),
      startTicks,
      startedAt: believableStart(bootedAt + Number(startTicks) * TICK, Date.now()),
      tty: ttyName(Number(tty)),
      command: (read(`${pid}/cmdline`) ?? '').replaceAll('\0', ' ').trim(),
    },
  ];
}

/** By inode. The device is left out, because btrfs and overlays report another one here than to `stat`. */
export const parseLocks = (table: string): Map<number, number> =>
  new Map(
    [...table.matchAll(/^\d+: FLOCK +\w+ +WRITE +(\d+) \w+:\w+:(\d+) /gm)].map((row) => [
      Number(row[2]),
      Number(row[1]),
    ]),
  );

function holders(files: string[], program: string): Holders {
  const pids = allPids();
  if (!pids) return CANNOT_TELL;
  const locks = parseLocks(read('locks') ?? '');
  const held = new Map<string, number>();
  for (const file of files) {
    const pid = locks.get(statOf(file)?.ino ?? -1);
    if (pid) held.set(file, pid);
  }
  const suspects: number[] = [];
  const unlocked = new Map(
    files.filter((file) => !held.has(file)).map((file) => [orNull(() => realpathSync(file)), file]),
  );
  for (const pid of unlocked.size > 0 ? pids : []) {
    if (!read(`${pid}/comm`)?.startsWith(program) || isZombie(pid)) continue;
    const descriptors = namesIn(`/proc/${pid}/fd`);
    if (!descriptors) suspects.push(pid);
    for (const descriptor of descriptors ?? []) {
      const file = unlocked.get(linkOf(`${pid}/fd/${descriptor}`) ?? '');
      if (file) held.set(file, pid);
    }
  }
  return { held, suspects };
}

export const procProbe: ProcessProbe = {
  spawns: false,
  async list(pids = allPids()) {
    const bootSeconds = /^btime (\d+)/m.exec(read('stat') ?? '')?.[1];
    return bootSeconds && pids ? pids.flatMap((pid) => describe(pid, Number(bootSeconds) * 1000)) : null;
  },
  holders: async (files, program) => holders(files, program),
  async foldersOf(pids) {
    const folders = new Map<number, string>();
    for (const pid of pids) {
      const folder = linkOf(`${pid}/cwd`);
      if (folder) folders.set(pid, folder);
    }
    return folders;
  },
  offsetsIn(pid, file) {
    const target = orNull(() => realpathSync(file));
    const offsets = namesIn(`/proc/${pid}/fd`)
      ?.filter((descriptor) => target !== null && linkOf(`${pid}/fd/${descriptor}`) === target)
      .map((descriptor) => Number(/^pos:\s*(\d+)/m.exec(read(`${pid}/fdinfo/${descriptor}`) ?? '')?.[1]));
    return offsets?.filter(Number.isInteger) ?? null;
  },
};

/** Names this machine's table of pids, as Claude Code's registry does. */
export function pidDomain(): string | null {
  const namespace = linkOf('self/ns/pid');
  return namespace && `linux:${orNull(() => readFileSync('/etc/machine-id', 'utf8').trim()) ?? ''}:${namespace}`;
}
