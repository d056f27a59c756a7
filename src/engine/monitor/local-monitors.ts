import type { Home, Settings } from '../../core/settings/settings.ts';
import type { SnapshotPart } from '../../core/snapshot.ts';
import { localSources } from '../providers/index.ts';
import { sourceIdOf } from '../providers/provider.ts';
import type { MonitorHandle } from './monitor.ts';
import type { StartMonitor } from './monitor-thread.ts';

interface Listener {
  /** Null when the folder is no longer followed. */
  onPart(source: string, part: SnapshotPart | null): void;
  onWake(): void;
}

/** Keeps one monitor running for each folder on this machine. */
export class LocalMonitors {
  private readonly running = new Map<string, { source: string; handle: MonitorHandle }>();

  constructor(
    private readonly start: StartMonitor,
    private readonly listener: Listener,
  ) {}

  /** Resolves when each new folder has been read. */
  async follow({ homes, thresholds }: Settings, otherHomes: Home[]): Promise<void> {
    const wanted = new Map(localSources([...otherHomes, ...homes]).map((spec) => [JSON.stringify(spec), spec]));
    for (const [key, { source, handle }] of this.running) {
      if (wanted.delete(key)) {
        handle.setThresholds(thresholds);
        continue;
      }
      handle.close();
      this.running.delete(key);
      this.listener.onPart(source, null);
    }
    const firstParts = [...wanted].map(
      ([key, spec]) =>
        new Promise<void>((resolve) => {
          const source = sourceIdOf(spec);
          const onPart = (part: SnapshotPart): void => {
            this.listener.onPart(source, part);
            resolve();
          };
          this.running.set(key, {
            source,
            handle: this.start(spec, thresholds, { onPart, onWake: this.listener.onWake }),
          });
        }),
    );
    await Promise.all(firstParts);
  }

  refresh(): void {
    for (const { handle } of this.running.values()) handle.refresh();
  }

  close(): void {
    for (const { handle } of this.running.values()) handle.close();
  }
}
