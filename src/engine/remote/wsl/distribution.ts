import { join } from 'node:path';
import type { Worker } from 'node:worker_threads';
import { causeOf } from '../../../core/messages/message.ts';
import { connected, disconnected, type Failure, retryDelay } from '../../../core/remote/link.ts';
import { hostOfDistribution, withCaveats, wslWatchArguments } from '../../../core/remote/wsl.ts';
import { isRequest, type SnapshotPart } from '../../../core/snapshot.ts';
import { MINUTE, SECOND } from '../../../core/time.ts';
import { startWorker } from '../../../system/start-worker.ts';
import type { Hub } from '../../hub.ts';
import { readHost } from '../read-host.ts';

const REST_WHILE_BUSY = 2 * SECOND;
const LOOK_FOR_COMMAND_EVERY = 10 * MINUTE;
const LOST: Failure = { kind: 'lost', message: { code: 'wsl-link-closed' } };

const isBusy = (part: SnapshotPart | null): boolean =>
  part?.sessions.some(({ state, reason }) => state === 'working' || (state !== 'idle' && isRequest(reason))) ?? false;

/** One distribution: a host where it has the command, and otherwise a set of folders. Methods give the longest rest. */
export class Distribution {
  private readonly link: { host: string; kind: 'wsl' };
  private watch: AbortController | null = null;
  private watchAgainAt = 0;
  private failures = 0;
  private way: 'unknown' | 'host' | 'files' = 'unknown';
  private reader: Worker | null = null;
  private isReading = false;
  private last: SnapshotPart | null = null;
  private stoppedAt: number | null = null;

  constructor(
    private readonly name: string,
    private readonly share: string,
    private readonly hub: Hub,
  ) {
    this.link = { host: hostOfDistribution(name), kind: 'wsl' };
  }

  /** Call it only when the distribution has just been seen running. */
  visit(): number {
    this.stoppedAt = null;
    if (!this.watch && performance.now() >= this.watchAgainAt) this.hub.inBackground(this.watchAsHost());
    if (this.way === 'files') this.read();
    if (this.way === 'host' && this.watch) return Infinity;
    if (this.way !== 'files' || !this.last || isBusy(this.last)) return REST_WHILE_BUSY;
    return this.last.sources.length > 0 ? this.hub.settings.thresholds.pollSeconds * SECOND : Infinity;
  }

  /** Stopping is a distribution's ordinary end, so it is news only if it cut some work short. */
  noteStopped(): number {
    this.release();
    this.stoppedAt ??= Date.now();
    const isRecent = Date.now() - this.stoppedAt < this.hub.settings.thresholds.stallCapSeconds * SECOND;
    this.show(isRecent && isBusy(this.last) ? disconnected(this.link, this.last, { code: 'wsl-stopped' }) : null);
    return Infinity;
  }

  close(): void {
    this.release();
    this.show(null);
  }

  private show(part: SnapshotPart | null): void {
    this.hub.setPart(`wsl ${this.name}`, part);
  }

  private release(): void {
    this.watch?.abort();
    this.watch = null;
    this.watchAgainAt = 0;
    this.way = 'unknown';
    this.stopReading();
  }

  private async watchAsHost(): Promise<void> {
    const watch = new AbortController();
    this.watch = watch;
    let wasHeard = false;
    const hear = (part: SnapshotPart): void => {
      if (wasHeard) this.failures = 0;
      wasHeard = true;
      this.way = 'host';
      this.stopReading();
      this.last = part;
      this.show(connected(this.link, part));
    };
    const command = { ...this.link, program: 'wsl.exe', args: wslWatchArguments(this.name), explain: () => LOST };
    const failure = await readHost(command, hear, watch.signal);
    if (watch.signal.aborted) return;
    this.watch = null;
    this.watchAgainAt = performance.now() + (wasHeard ? retryDelay(failure, this.failures++) : LOOK_FOR_COMMAND_EVERY);
    if (wasHeard) this.show(disconnected(this.link, this.last, failure.message));
    else this.way = 'files';
  }

  private read(): void {
    if (this.isReading) return;
    this.isReading = true;
    this.reader ??= startWorker('wsl', { workerData: { top: join(this.share, this.name), host: this.link.host } })
      .on('message', (part: SnapshotPart) => {
        this.isReading = false;
        this.last = part;
        this.show(connected(this.link, withCaveats(part), { code: 'wsl-files-only' }));
      })
      .on('error', (error) => {
        this.stopReading();
        this.show(disconnected(this.link, this.last, { code: 'wsl-unreadable', cause: causeOf(error) }));
      });
    this.reader.postMessage(this.hub.settings.thresholds);
  }

  private stopReading(): void {
    void this.reader?.removeAllListeners('message').terminate();
    this.reader = null;
    this.isReading = false;
  }
}
