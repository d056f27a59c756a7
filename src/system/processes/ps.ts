import { believableStart, type ProcessInfo } from '../../core/processes.ts';
import { statOf } from '../files.ts';
import { outputOf } from './output-of.ts';
import { CANNOT_TELL, type ProcessProbe } from './probe.ts';

const ROW = /^ *(\d+) +(\d+) +(\S+) +(\S+) +(\w{3} \w{3} +\d+ [\d:]{8} \d{4}) +(.*)$/gm;

export const parsePs = (output: string, now: number): ProcessInfo[] =>
  [...output.matchAll(ROW)]
    .filter(([, , , state = '']) => !state.startsWith('Z'))
    .map(([, pid, parent, , tty = '', start, command = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      startedAt: believableStart(Date.parse(`${start} UTC`), now),
      startTicks: null,
      tty: tty.startsWith('?') ? null : `/dev/${tty}`,
      command: command.trim(),
    }));

/** The pid that has each inode open. Names would not do: `lsof` escapes them by locale. */
export function parseLsof(output: string): Map<number, number> {
  const open = new Map<number, number>();
  let pid = 0;
  for (const line of output.split('\n')) {
    if (line.startsWith('p')) pid = Number(line.slice(1));
    else if (line.startsWith('i')) open.set(Number(line.slice(1)), pid);
  }
  return open;
}

export const psProbe: ProcessProbe = {
  spawns: true,
  async list(pids) {
    const columns = ['pid=', 'ppid=', 'state=', 'tty=', 'lstart=', 'command='].flatMap((column) => ['-o', column]);
    const output = await outputOf('ps', ['-ww', ...(pids ? ['-p', pids.join(',')] : ['-A']), ...columns], 1);
    const found = parsePs(output ?? '', Date.now());
    return output === null || (found.length === 0 && (!pids || output.trim() !== '')) ? null : found;
  },
  async holders(files, program) {
    const output = await outputOf('lsof', ['-nPw', '-F', 'pi', '-a', '-c', program, '--', ...files], 1);
    if (output === null) return CANNOT_TELL;
    const open = parseLsof(output);
    const held = new Map<string, number>();
    for (const file of files) {
      const pid = open.get(statOf(file)?.ino ?? -1);
      if (pid) held.set(file, pid);
    }
    return { held, suspects: [] };
  },
};
