import { setTimeout as delay } from 'node:timers/promises';
import {
  connected,
  connecting,
  disconnected,
  type Failure,
  HEARTBEAT,
  LONGEST_SILENCE,
  retryDelay,
  WATCH_ARGUMENTS,
} from '../../core/remote/link.ts';
import { sshAttempts, sshFailure } from '../../core/remote/ssh.ts';
import type { Host } from '../../core/settings/settings.ts';
import type { SnapshotPart } from '../../core/snapshot.ts';
import { readHost } from './read-host.ts';
import { sshEnvironment } from './run-on-host.ts';

async function readOverSsh(host: Host, onPart: (part: SnapshotPart) => void, signal: AbortSignal): Promise<Failure> {
  const env = await sshEnvironment();
  const explain = (status: number | null, complaint: string): Failure => sshFailure(host, status, complaint);
  let failure: Failure = { kind: 'lost', message: { code: 'connection-closed' } };
  for (const args of sshAttempts(host, WATCH_ARGUMENTS)) {
    if (signal.aborted) break;
    failure = await readHost({ host: host.name, program: 'ssh', args, env, explain }, onPart, signal);
    if (failure.kind !== 'no-command') break;
  }
  return failure;
}

/** Connects once. Gives the host's first snapshot, or why there was none. */
export function probeHost(host: Host): Promise<SnapshotPart | Failure> {
  const probe = new AbortController();
  return new Promise<SnapshotPart | Failure>((resolve) => {
    void readOverSsh(host, resolve, probe.signal).then(resolve);
  }).finally(() => probe.abort());
}

/** Keeps one host's part of the snapshot coming, through every lost connection. */
export class SshLink {
  /** Ends the present connection, or the wait for the next. */
  private step = new AbortController();
  private heardAt: number | null = null;
  private isClosed = false;

  constructor(
    private readonly host: Host,
    private readonly onPart: (part: SnapshotPart) => void,
  ) {
    void this.run();
  }

  /** Tries again now, unless the host has been heard lately. A connection that slept is dead, and does not know it. */
  wake(): void {
    if (this.heardAt === null || Date.now() - this.heardAt > LONGEST_SILENCE) this.step.abort();
  }

  close(): void {
    this.isClosed = true;
    this.step.abort();
  }

  private async run(): Promise<void> {
    const link = { host: this.host.name, kind: 'ssh' } as const;
    let last: SnapshotPart | null = null;
    let failures = 0;
    this.onPart(connecting(link));
    const hear = (part: SnapshotPart): void => {
      last = part;
      this.heardAt = Date.now();
      this.onPart(connected(link, part));
    };
    while (!this.isClosed) {
      this.step = new AbortController();
      const startedAt = Date.now();
      this.heardAt = startedAt;
      const failure = await readOverSsh(this.host, hear, this.step.signal);
      if (this.isClosed) return;
      const wasWoken = this.step.signal.aborted;
      // A host that answers once and then fails must not be dialled every second.
      if (wasWoken || (Date.now() - startedAt > HEARTBEAT && this.heardAt > startedAt)) failures = 0;
      this.heardAt = null;
      this.onPart(disconnected(link, last, wasWoken ? { code: 'was-asleep' } : failure.message));
      if (wasWoken || this.isClosed) continue;
      await delay(retryDelay(failure, failures++), null, { signal: this.step.signal }).catch(() => {
        failures = 0;
      });
    }
  }
}
