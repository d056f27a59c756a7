import { dayStart, periodEnding } from '../../core/report/period.ts';
import type { LiveSession } from '../../core/report/present.ts';
import type { Report } from '../../core/report/report.ts';
import type { ReportRequest } from '../../engine/report/take-report.ts';
import { startWorker } from '../../system/start-worker.ts';
import type { Handlers } from './perform.ts';

let progress = 0;

/** The thread ends with its report, and takes all that it read with it. */
const reportInThread = (workerData: ReportRequest): Promise<Report> =>
  new Promise((resolve, reject) => {
    progress = 0;
    startWorker('report', { workerData, resourceLimits: { maxYoungGenerationSizeMb: 6 } })
      .on('error', reject)
      .on('message', (message: number | Report) => {
        if (typeof message === 'number') progress = message;
        else resolve(message);
      });
  });

/** All else would only be copied to the thread. */
function liveOf({ uid, state, reason, since, resetsAt, open, needsYou, surface }: LiveSession): LiveSession {
  return { uid, state, reason, since, resetsAt, open, needsYou, surface };
}

export const reportHandlers = {
  report: ({ daysAgo, days }, { hub }) => {
    const now = Date.now();
    const period = periodEnding(dayStart(now, -daysAgo), days);
    return reportInThread({
      period,
      now,
      // The snapshot also has the folders that only the login shell names.
      homes: hub.snapshot.sources.flatMap(({ provider, root, account, host }) =>
        host ? [] : { provider, path: root, label: account ?? '' },
      ),
      prices: hub.settings.prices,
      live: hub.snapshot.sessions.map(liveOf),
    });
  },
  'report-progress': () => progress,
} satisfies Partial<Handlers>;
