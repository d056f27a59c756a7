import type { Settings } from '../../core/settings/settings.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import { localSources } from '../providers/index.ts';
import { assemble } from '../store/seen-file.ts';
import { loadSettings } from '../store/settings-file.ts';
import { firstLook } from './first-look.ts';
import { SourceMonitor } from './source-monitor.ts';

/** Reads each folder on this machine once. Sessions whose id starts with one of `include` are listed whatever their age. */
export async function readSources(settings: Settings, include: string[] = []): Promise<SourceMonitor[]> {
  const isPinned = include.length > 0 ? (id: string): boolean => include.some((start) => id.startsWith(start)) : null;
  const sources = localSources(settings.homes).map((spec) => new SourceMonitor(spec, () => {}, isPinned));
  await Promise.all(
    sources.map((source) => firstLook(source, settings.thresholds).finally(() => source.signals.close())),
  );
  return sources;
}

/** One snapshot of this machine, with nothing left running. */
export async function takeSnapshot({ include }: { include?: string[] } = {}): Promise<Snapshot> {
  const { settings, problems } = await loadSettings();
  const sources = await readSources(settings, include);
  return assemble([{ sessions: [], sources: [], problems }, ...sources.map((source) => source.part())]);
}
