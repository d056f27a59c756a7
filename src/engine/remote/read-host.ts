import { spawn } from 'node:child_process';
import { parseFields } from '../../core/json.ts';
import { causeOf } from '../../core/messages/message.ts';
import { clockOffset, partFromHost } from '../../core/remote/host-snapshot.ts';
import { type Failure, LONGEST_SILENCE } from '../../core/remote/link.ts';
import type { SnapshotPart } from '../../core/snapshot.ts';
import { isMissing } from '../../system/files.ts';
import { programPath } from '../../system/run.ts';
import { PROVIDERS } from '../providers/index.ts';

const MOST_MEGABYTES = 8;
const KEPT_COMPLAINT = 8192;
const NEWLINE = 0x0a;

interface HostCommand {
  host: string;
  program: string;
  args: string[];
  env?: NodeJS.ProcessEnv;
  explain(status: number | null, complaint: string): Failure;
}

/** Runs a command that prints another machine's snapshots, until it fails or `signal` ends it. */
export function readHost(
  { host, program, args, env, explain }: HostCommand,
  onPart: (part: SnapshotPart) => void,
  signal: AbortSignal,
): Promise<Failure> {
  return new Promise((resolve) => {
    const missing = { code: 'program-missing', program } as const;
    const file = programPath(program, env?.PATH);
    if (file === null) return resolve({ kind: 'refused', message: missing });
    const child = spawn(file, args, { env, signal, stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true });
    let pending: Buffer[] = [];
    let unusedBytes = 0;
    let complaint = '';
    let offset = 0;

    const end = (failure: Failure): void => {
      clearTimeout(silence);
      child.kill();
      child.stdout.destroy();
      child.stderr.destroy();
      resolve(failure);
    };
    const silence = setTimeout(() => end({ kind: 'lost', message: { code: 'host-silent' } }), LONGEST_SILENCE);

    /** A shell's start-up files may print a greeting first, with or without a line break. */
    const take = (line: string): boolean => {
      const start = line.indexOf('{"');
      const snapshot = start < 0 ? null : parseFields(line.slice(start));
      if (!snapshot) return false;
      offset = clockOffset(snapshot, Date.now(), offset);
      const part = partFromHost(
        snapshot,
        host,
        offset,
        PROVIDERS.map(({ id }) => id),
      );
      if (!part) return false;
      // Only a command that stamps its snapshots also repeats them.
      if (snapshot.sentAt) silence.refresh();
      else clearTimeout(silence);
      onPart(part);
      return true;
    };

    child.stdout.on('data', (chunk: Buffer) => {
      unusedBytes += chunk.length;
      if (unusedBytes > MOST_MEGABYTES * 2 ** 20)
        return end({ kind: 'refused', message: { code: 'host-floods', megabytes: MOST_MEGABYTES } });
      const cut = chunk.lastIndexOf(NEWLINE) + 1;
      if (cut === 0) return void pending.push(chunk);
      const lines = Buffer.concat([...pending, chunk.subarray(0, cut)])
        .toString()
        .split('\n');
      pending = [chunk.subarray(cut)];
      // Each snapshot is whole, so of several only the newest matters.
      if (signal.aborted || !lines.reverse().some(take)) return;
      unusedBytes = chunk.length - cut;
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      complaint = (complaint + text).slice(-KEPT_COMPLAINT);
    });
    child.on('error', (error) => end({ kind: 'refused', message: isMissing(error) ? missing : causeOf(error) }));
    child.on('close', (status) => end(explain(status, complaint)));
  });
}
