import { believableStart, type ProcessInfo } from '../../core/processes.ts';
import { statOf } from '../files.ts';
import { outputOf } from '../run.ts';
import { CANNOT_TELL, type ProcessProbe } from './probe.ts';

const ROW = /^ *(\d+) +(\d+) +(\S+) +(\S+) +(\w{3} \w{3} +\d+ [\d:]{8} \d{4}) +(.*)$/gm;

/** Times come in English and UTC, and names in UTF-8. */
const LOCALE = { LC_ALL: '', LC_TIME: 'C', LC_CTYPE: 'en_US.UTF-8', TZ: 'UTC' };

/** Both exit with 1 when they merely find nothing. */
const ask = (program: 'ps' | 'lsof', args: string[]): Promise<string | null> =>
  outputOf(program, args, { env: LOCALE, okStatus: 1 });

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

/** Each value of one field in the output of `lsof -F`, with the pid that it belongs to. */
function lsofField(output: string, letter: string): [pid: number, value: string][] {
  let pid = 0;
  return output.split('\n').flatMap((line) => {
    if (line.startsWith('p')) pid = Number(line.slice(1));
    return line.startsWith(letter) ? [[pid, line.slice(1)]] : [];
  });
}

/** The pid that has each inode open. */
export const parseLsof = (output: string): Map<number, number> =>
  new Map(lsofField(output, 'i').map(([pid, inode]) => [Number(inode), pid]));

/** `lsof` writes each byte that its locale cannot print as `\xNN`. */
const unescaped = (name: string): string =>
  name.replace(/(?:\\x[\da-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll('\\x', ''), 'hex').toString());

export const psProbe: ProcessProbe = {
  spawns: true,
  async list(pids) {
    const columns = ['pid=', 'ppid=', 'state=', 'tty=', 'lstart=', 'command='].flatMap((column) => ['-o', column]);
    const output = await ask('ps', ['-ww', ...(pids ? ['-p', pids.join(',')] : ['-A']), ...columns]);
    const found = parsePs(output ?? '', Date.now());
    return output === null || (found.length === 0 && (!pids || output.trim() !== '')) ? null : found;
  },
  async holders(files, program) {
    const output = await ask('lsof', ['-nPw', '-F', 'pi', '-a', '-c', program, '--', ...files]);
    if (output === null) return CANNOT_TELL;
    const open = parseLsof(output);
    const held = new Map<string, number>();
    for (const file of files) {
      const pid = open.get(statOf(file)?.ino ?? -1);
      if (pid) held.set(file, pid);
    }
    return { held, suspects: [] };
  },
  async foldersOf(pids) {
    if (pids.length === 0) return new Map();
    const output = await ask('lsof', ['-nPw', '-F', 'pn', '-a', '-d', 'cwd', '-p', pids.join(',')]);
    return new Map(lsofField(output ?? '', 'n').map(([pid, name]) => [pid, unescaped(name)]));
  },
};
