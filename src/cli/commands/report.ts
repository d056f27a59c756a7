import { type Command, InvalidArgumentError } from 'commander';
import { dateOf, MAX_DAYS, periodEnding } from '../../core/report/period.ts';
import { printJson } from '../views/json-output.ts';

const LISTED_SESSIONS = 10;
const TITLED_SESSIONS = 100;

function parseDays(text: string): number {
  const days = /^\d+$/.test(text.trim()) ? Number(text) : 0;
  if (days >= 1 && days <= MAX_DAYS) return days;
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_DAYS}.`);
}

function parseDate(text: string): number {
  const time = new Date(`${text.trim()}T12:00`).getTime();
  if (dateOf(time) === text.trim() && time > 0 && dateOf(time) <= dateOf(Date.now())) return time;
  throw new InvalidArgumentError('Give a date such as 2027-01-31, no later than today.');
}

function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

async function run({ days, until, json }: { days: number; until?: number; json?: boolean }): Promise<void> {
  const { loadSettings } = await import('../../engine/settings/settings-file.ts');
  const { takeReport } = await import('../../engine/report/take-report.ts');
  const view = await (json ? import('../views/report-json.ts') : import('../views/report-view.ts'));
  const { settings, problems } = await loadSettings();
  // A report is over before V8's deep inlining can pay back the time that it takes to compile. After this,
  // V8 refuses the cached bytecode of whatever is loaded, so the imports come first.
  (await import('node:v8')).setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');
  const now = Date.now();
  let hasShownProgress = false;
  const report = await takeReport(
    {
      period: periodEnding(until ?? now, days),
      now,
      homes: settings.homes,
      prices: settings.prices,
      titleLimit: TITLED_SESSIONS,
      sessionLimit: json ? undefined : LISTED_SESSIONS,
    },
    (done) => {
      hasShownProgress = true;
      showProgress(`Reading transcripts… ${Math.floor(done * 100)}%`);
    },
  );
  if (hasShownProgress) showProgress('');
  report.problems.unshift(...problems);
  if ('reportJson' in view) printJson(view.reportJson(report));
  else process.stdout.write(`${view.reportLines(report).join('\n')}\n`);
}

export default function report(program: Command): void {
  program
    .command('report')
    .description('show what ran, the time lost, and the tokens used')
    .option('--days <count>', 'how many days to cover', parseDays, 1)
    .option('--until <date>', 'the last of those days, as 2027-01-31 (default: today)', parseDate)
    .option('--json', 'print the report as JSON')
    .action(run);
}
