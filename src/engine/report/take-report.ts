import { buildReport, type ReportOptions } from '../../core/report/build-report.ts';
import { ABANDONED_AFTER } from '../../core/report/period.ts';
import type { Report } from '../../core/report/report.ts';
import type { Transcript } from '../../core/report/sessions.ts';
import type { Home } from '../../core/settings/settings.ts';
import { orNull, statOf } from '../../system/files.ts';
import { ledgerFile } from '../auto-resume/ledger-file.ts';
import { localSources } from '../providers/sources.ts';
import { DigestCache, type Entry } from './cache.ts';
import { type FoundFile, findFiles } from './find-files.ts';
import { FileQuotes } from './quotes.ts';
import type { Job } from './scan-file.ts';

export interface ReportRequest extends Omit<ReportOptions, 'live' | 'sent'> {
  homes: Home[];
  /** If left out, a snapshot is taken where one can matter. */
  live?: ReportOptions['live'];
}

async function liveSessions(transcripts: Transcript[], now: number): Promise<ReportOptions['live']> {
  if (transcripts.every(({ digest }) => now - digest.lastAt > ABANDONED_AFTER)) return [];
  const { takeSnapshot } = await import('../take-snapshot.ts');
  return (await takeSnapshot()).sessions;
}

async function sentMessages(): Promise<ReportOptions['sent']> {
  if (!statOf(ledgerFile())) return [];
  const { readLedger } = await import('../auto-resume/store.ts');
  const attempts = orNull(readLedger)?.attempts ?? [];
  return attempts.filter(({ route }) => route !== null).map(({ uid, startedAt }) => ({ uid, at: startedAt }));
}

/** Blocks on file I/O. Progress runs from 0 to 1, and is told only where there is much to read. */
export async function takeReport(request: ReportRequest, onProgress: (done: number) => void): Promise<Report> {
  const sources = localSources(request.homes);
  const since = request.period.from - ABANDONED_AFTER;
  const { recent, older, problems } = await findFiles(sources, since);
  const cache = new DigestCache();
  const transcripts: Transcript[] = [];
  const jobs: Job[] = [];
  const take = ({ provider, source, id, path, createdAt }: FoundFile, { digest }: Entry): void =>
    void transcripts.push({ provider, source, id, path, createdAt, digest });
  for (const file of recent) {
    const earlier = cache.get(file.path);
    if (earlier?.size === file.size && earlier.changedAt === file.changedAt) take(file, earlier);
    else jobs.push({ file, earlier });
  }
  if (jobs.length > 0) {
    const { scan } = await import('./scan.ts');
    const files = new Map(recent.map((file) => [file.path, file]));
    for (const { path, entry, cause } of await scan(jobs, onProgress)) {
      if (cause) problems.push({ subject: path, message: { code: 'cannot-read', cause } });
      if (!entry) continue;
      cache.set(path, entry);
      take(files.get(path) as FoundFile, entry);
    }
    await cache.save(new Set([...older, ...files.keys()]));
  }
  const live = request.live ?? (await liveSessions(transcripts, request.now));
  return {
    ...buildReport(transcripts, { ...request, live, sent: await sentMessages() }, new FileQuotes(sources, since)),
    problems,
  };
}
