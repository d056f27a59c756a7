import { join } from 'node:path';
import type { UsageReport } from '../../core/usage.ts';
import { statOf } from '../../system/files.ts';
import { dataFolder } from './data-folder.ts';

export const USAGE_FILE = 'usage.json';

const NONE: UsageReport = { windows: [], at: 0 };

/** The figures that `agent-island statusline` last noted for a source. With no file to read, it does not load the store. */
export async function notedUsage(source: string): Promise<UsageReport> {
  if (!statOf(join(dataFolder(), USAGE_FILE))) return NONE;
  return (await import('./usage-store.ts')).usageStore.read().value.entries[source] ?? NONE;
}

export const noteUsage = async (source: string, report: UsageReport): Promise<void> =>
  (await import('./usage-store.ts')).usageStore.update(({ entries }) => {
    entries[source] = report;
  });
