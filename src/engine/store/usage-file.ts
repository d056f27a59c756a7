import { join } from 'node:path';
import type { NotedContext, NotedUsage, UsageReport } from '../../core/usage.ts';
import { statOf } from '../../system/files.ts';
import { dataFolder } from './data-folder.ts';

export const USAGE_FILE = 'usage.json';

const NONE: UsageReport = { windows: [], at: 0 };
const MAX_CONTEXTS = 100;

/** The figures that `agent-island statusline` last noted for a source. With no file to read, it does not load the store. */
export async function notedUsage(source: string): Promise<NotedUsage> {
  if (!statOf(join(dataFolder(), USAGE_FILE))) return NONE;
  return (await import('./usage-store.ts')).usageStore.read().value.entries[source] ?? NONE;
}

export const noteUsage = async (source: string, report: UsageReport): Promise<void> =>
  (await import('./usage-store.ts')).usageStore.update(({ entries }) => {
    entries[source] = { ...entries[source], ...report };
  });

export const noteContext = async (source: string, id: string, context: NotedContext): Promise<void> =>
  (await import('./usage-store.ts')).usageStore.update(({ entries }) => {
    const noted: NotedUsage = entries[source] ?? NONE;
    const newest = Object.entries({ ...noted.contexts, [id]: context }).sort(([, a], [, b]) => b.at - a.at);
    entries[source] = { ...noted, contexts: Object.fromEntries(newest.slice(0, MAX_CONTEXTS)) };
  });
