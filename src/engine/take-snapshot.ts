import { combine } from '../core/combine.ts';
import type { Settings } from '../core/settings/settings.ts';
import type { Snapshot } from '../core/snapshot.ts';
import { loadAnnotate } from './annotate.ts';
import { onlyLook } from './monitor/first-look.ts';
import { SourceMonitor } from './monitor/source-monitor.ts';
import { localSources } from './providers/sources.ts';
import { loadSettings } from './settings/settings-file.ts';

/** Reads each source on this machine once. Sessions whose id starts with one of `include` are listed whatever their age. */
export async function readSources(settings: Settings, include: string[] = []): Promise<SourceMonitor[]> {
  const isPinned =
    include.length > 0 ? (id: string): boolean => include.some((start) => id.startsWith(start)) : undefined;
  const monitors = localSources(settings.homes).map(
    (source) => new SourceMonitor(source, { isPinned, isInAHurry: true }),
  );
  await Promise.all(monitors.map((monitor) => onlyLook(monitor, settings.thresholds)));
  return monitors;
}

/** One snapshot of this machine, with nothing left running. */
export async function takeSnapshot({ include }: { include?: string[] } = {}): Promise<Snapshot> {
  const { settings, problems } = await loadSettings();
  const parts = (await readSources(settings, include)).map((monitor) => monitor.part());
  return combine([{ sessions: [], sources: [], problems }, ...parts], await loadAnnotate());
}
