import { join } from 'node:path';
import { asFields, asList, asNumber, asTime, type Fields } from '../../core/json.ts';
import type { UsageReport } from '../../core/usage.ts';
import { dataFolder } from './data-folder.ts';
import { StoredFile } from './stored-file.ts';

function reportOf(stored: Fields): UsageReport {
  const windows = asList(stored.windows)
    .map(asFields)
    .map((window) => ({
      minutes: asNumber(window.minutes) ?? 0,
      usedPercent: asNumber(window.usedPercent) ?? 0,
      resetsAt: asTime(window.resetsAt) ?? 0,
    }));
  return { windows, at: asTime(stored.at) ?? 0 };
}

const file = new StoredFile(() => join(dataFolder(), 'usage.json'));

/** The figures that `agent-island statusline` last noted for a source. */
export const notedUsage = (source: string): UsageReport => reportOf(asFields(file.read()[source]));

export const noteUsage = (source: string, report: UsageReport): Promise<void> =>
  file.update((reports) => ({ ...reports, [source]: report }));
