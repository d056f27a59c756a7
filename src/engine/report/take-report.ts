import { buildReport, type ReportOptions } from '../../core/report/build-report.ts';
import { ABANDONED_AFTER } from '../../core/report/period.ts';
import type { Report } from '../../core/report/report.ts';
import type { Transcript } from '../../core/report/sessions.ts';
import type { Home } from '../../core/settings.ts';
import { attempt, statOf } from '../files.ts';
import { localSources } from '../providers.ts';
import { ledgerFile } from '../triggers/ledger-file.ts';
import { DigestCache, type Entry } from './cache.ts';
import { type FoundFile, findFiles } from './find-files.ts';
import { FileQuotes } from './quotes.ts';

export interface ReportRequest extends Omit<ReportOptions, 'live' | 'sent'> {
  homes: Home[];
  /** If left out, a snapshot is taken where one can matter. */
  live?: ReportOptions['live'];
}

const isCurrent = (entry: Entry | undefined, file: FoundFile): boolean =>
  entry?.size === file.size && entry.changedAt === file.changedAt;

async function liveSessions(transcripts: Transcript[], now: number): Promise<ReportOptions['live']> {
  if (transcripts.every(({ digest }) => now - digest.lastAt > ABANDONED_AFTER)) return [];
  const { takeSnapshot } = await import('../take-snapshot.ts');
  return (await takeSnapshot()).sessions;
}

async function sentMessages(): Promise<ReportOptions['sent']> {
  if (!statOf(ledgerFile())) return [];
  const { readLedger } = await import('../triggers/store.ts');
  const attempts = attempt(readLedger)?.attempts ?? [];
  return attempts.filter(({ route }) => route !== null).map(({ uid, startedAt }) => ({ uid, at: startedAt }));
}

/** Blocks on file I/O. Progress runs from 0 to 1, and is told only where there is much to read. */
export async function takeReport(request: ReportRequest, onProgress: (done: number) => void): Promise<Report> {
  const sources = localSources(request.homes);
  const since = request.period.from - ABANDONED_AFTER;
  const { recent, older, problems } = findFiles(sources, since);
  const cache = new DigestCache();
  const jobs = recent
    .filter((file) => !isCurrent(cache.get(file.path), file))
    .map((file) => ({ file, earlier: cache.get(file.path) }));
  const unread = new Set<string>();
  if (jobs.length > 0) {
    const { scan } = await import('./scan.ts');
    for (const { path, entry, cause } of await scan(jobs, onProgress)) {
      if (entry) cache.set(path, entry);
      else unread.add(path);
      if (cause) problems.push({ subject: path, message: `Cannot be read: ${cause}` });
    }
    await cache.save(new Set([...older, ...recent.map(({ path }) => path)]));
  }
  const transcripts = recent
    .filter(({ path }) => !unread.has(path))
    .map(
      ({ provider, source, id, path, createdAt }): Transcript => ({
        provider,
        source,
        id,
        path,
        createdAt,
        digest: (cache.get(path) as Entry).digest,
      }),
    );
  const live = request.live ?? (await liveSessions(transcripts, request.now));
  return {
    ...buildReport(transcripts, { ...request, live, sent: await sentMessages() }, new FileQuotes(sources, since)),
    problems,
  };
}
