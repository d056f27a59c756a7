import type { PartUpdate } from '../../core/combine.ts';
import type { Home, Settings } from '../../core/settings/settings.ts';
import { localSources } from '../providers/sources.ts';
import type { MonitorHandle } from './monitor.ts';
import type { StartMonitor } from './monitor-thread.ts';

export const NO_NEWS: PartUpdate = { changed: [], removed: [], sources: [], problems: [] };

interface Listener {
  /** Null when the folder is no longer followed. */
  onUpdate(source: string, update: PartUpdate | null): void;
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
    const wanted = new Map(localSources([...otherHomes, ...homes]).map((source) => [JSON.stringify(source), source]));
    for (const [key, { source, handle }] of this.running) {
      if (wanted.delete(key)) {
        handle.setThresholds(thresholds);
        continue;
      }
      handle.close();
      this.running.delete(key);
      this.listener.onUpdate(source, null);
    }
    const firstParts = [...wanted].map(
      ([key, source]) =>
        new Promise<void>((resolve) => {
          const onUpdate = (update: PartUpdate): void => {
            this.listener.onUpdate(source.id, update);
            resolve();
          };
          // Named at once, so that sources keep their order however long each takes to read.
          this.listener.onUpdate(source.id, NO_NEWS);
          const handle = this.start(source, thresholds, { onUpdate, onWake: this.listener.onWake });
          this.running.set(key, { source: source.id, handle });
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
