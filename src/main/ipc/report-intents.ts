import { dayStart, periodEnding } from '../../core/report/period.ts';
import type { Report } from '../../core/report/report.ts';
import type { ReportRequest } from '../../engine/report/take-report.ts';
import { startWorker } from '../../system/start-worker.ts';
import type { Handlers } from './perform.ts';

const LISTED_SESSIONS = 100;

let progress = 0;

/** The thread ends with its report, and takes all that it read with it. */
const reportInThread = (workerData: ReportRequest): Promise<Report> =>
  new Promise((resolve, reject) => {
    progress = 0;
    startWorker('report', { workerData })
      .on('error', reject)
      .on('message', (message: number | Report) => {
        if (typeof message === 'number') progress = message;
        else resolve(message);
      });
  });

export const reportHandlers = {
  report: ({ daysAgo, days }, { hub }) => {
    const now = Date.now();
    const period = periodEnding(dayStart(now, -daysAgo), days);
    return reportInThread({
      period,
      now,
      // The snapshot also has the folders that only the login shell names.
      homes: hub.snapshot.sources.flatMap(({ provider, root, host }) =>
        host ? [] : { provider, path: root, label: '' },
      ),
      live: hub.snapshot.sessions,
      sessionLimit: LISTED_SESSIONS,
    });
  },
  'report-progress': () => progress,
} satisfies Partial<Handlers>;
