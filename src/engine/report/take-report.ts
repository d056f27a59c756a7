import { statSync } from 'node:fs';
import type { TitledRun } from '../../core/auto-resume/title.ts';
import { buildReport, type ReportOptions } from '../../core/report/build-report.ts';
import { ABANDONED_AFTER, hasLanes } from '../../core/report/period.ts';
import { isBlocked, type LiveSession } from '../../core/report/present.ts';
import type { Report } from '../../core/report/report.ts';
import type { DigestedTranscript, Transcript } from '../../core/report/sessions.ts';
import type { SentMessage } from '../../core/report/timeline.ts';
import type { Home } from '../../core/settings/settings.ts';
import { type Problem, type Source, sessionUid } from '../../core/snapshot.ts';
import { orNull, statOf } from '../../system/files.ts';
import { ledgerFile } from '../auto-resume/ledger-file.ts';
import { providerOf } from '../providers/index.ts';
import { localSources } from '../providers/sources.ts';
import { DigestCache } from './cache.ts';
import type { Job } from './scan-share.ts';
import { TranscriptTexts } from './texts.ts';

export interface ReportRequest extends Omit<ReportOptions, 'live' | 'sent' | 'providers'> {
  homes: Home[];
  /** If left out, a snapshot is taken where one can matter. */
  live?: LiveSession[];
}

/** An agent that is not installed costs nothing. */
const isInstalled = ({ root }: Source): boolean =>
  orNull(() => statSync(root, { throwIfNoEntry: false }) ?? false) !== false;

async function listTranscripts(sources: Source[], problems: Problem[]): Promise<Transcript[]> {
  const lists: Transcript[][] = [];
  for (const source of sources.filter(isInstalled)) {
    const listing = await (await providerOf(source.provider).history?.())?.list(source);
    lists.push(listing?.transcripts ?? []);
    problems.push(...(listing?.problems ?? []));
  }
  return lists.flat();
}

async function digestsOf(
  transcripts: Transcript[],
  cache: DigestCache,
  problems: Problem[],
  onProgress: (done: number) => void,
): Promise<DigestedTranscript[]> {
  const files: DigestedTranscript[] = [];
  const jobs = new Map<string, Job>();
  for (const transcript of transcripts) {
    const earlier = cache.get(transcript);
    if (earlier?.size === transcript.size && earlier.changedAt === transcript.changedAt)
      files.push({ transcript, digest: earlier.digest });
    else jobs.set(transcript.path, { transcript, earlier });
  }
  if (jobs.size === 0) return files;
  const { scan } = await import('./scan.ts');
  for (const { path, digested, cause } of await scan([...jobs.values()], onProgress)) {
    if (cause) problems.push({ subject: path, message: { code: 'cannot-read', cause } });
    if (!digested) continue;
    const { transcript } = jobs.get(path) as Job;
    cache.set(transcript, digested);
    files.push({ transcript, digest: digested.digest });
  }
  return files;
}

async function hasOpenSession(source: Source): Promise<boolean> {
  const probe = isInstalled(source) ? providerOf(source.provider).openLive?.(source, () => {}) : undefined;
  const open = await probe?.refresh({ paths: null, recheck: true }, new Map()).finally(() => probe.close?.());
  return (open?.length ?? 0) > 0;
}

async function liveSessions(
  { period, now }: ReportRequest,
  sources: Source[],
  files: DigestedTranscript[],
): Promise<LiveSession[]> {
  // A short period may lie wholly within the wait of a session that none of its files belongs to.
  const isAllOld =
    !hasLanes(period) && files.every(({ digest }) => !digest.open && now - digest.lastAt > ABANDONED_AFTER);
  if (isAllOld && !(await Promise.all(sources.map(hasOpenSession))).includes(true)) return [];
  const { takeSnapshot } = await import('../take-snapshot.ts');
  return (await takeSnapshot()).sessions;
}

async function sentMessages(): Promise<(SentMessage & TitledRun)[]> {
  if (!statOf(ledgerFile())) return [];
  return (await import('../auto-resume/store.ts')).sentMessages();
}

/** Blocks on file I/O. Progress runs from 0 to 1, and is told only where there is much to read. */
export async function takeReport(request: ReportRequest, onProgress: (done: number) => void): Promise<Report> {
  const sources = localSources(request.homes).filter(({ provider }) => providerOf(provider).history);
  const since = request.period.from - ABANDONED_AFTER;
  const problems: Problem[] = [];
  const cache = new DigestCache();
  const all = await listTranscripts(sources, problems);
  const read = (isWanted: (transcript: Transcript) => boolean): Promise<DigestedTranscript[]> =>
    digestsOf(all.filter(isWanted), cache, problems, onProgress);

  const files = await read(({ modifiedAt }) => modifiedAt >= since);
  const live = request.live ?? (await liveSessions(request, sources, files));
  // A request waits for as long as it takes, so its transcript may be of any age.
  const blocked = new Set(live.filter(isBlocked).map(({ uid }) => uid));
  if (blocked.size > 0)
    files.push(
      ...(await read(({ source, id, modifiedAt }) => modifiedAt < since && blocked.has(sessionUid(source.id, id)))),
    );
  await cache.save(all);
  const providers = [...new Set(sources.map(({ provider }) => provider))];
  const options = { ...request, providers, live, sent: await sentMessages() };
  return { ...(await buildReport(files, options, new TranscriptTexts(since, options.sent))), problems };
}
