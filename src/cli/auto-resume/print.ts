import type { RunRow, TriggerRow } from '../../core/auto-resume/board.ts';
import { visible } from '../../core/auto-resume/words.ts';
import { plainLine } from '../../core/text.ts';
import { formatClock } from '../../core/time.ts';
import { words } from '../words.ts';

const RUNS_SHOWN = 3;

export const runLine = ({ summary, detail }: RunRow): string => (detail ? `${summary} (${detail})` : summary);

export function triggerLines(row: TriggerRow): string {
  return [
    `${row.id}  ${plainLine(row.title, 60)} · ${words.providerName(row.provider)} · ${plainLine(row.sessionId)}`,
    `${row.schedule}: "${plainLine(row.message, 60)}"`,
    row.status,
    ...row.warnings.map((warning) => `! ${warning}`),
    ...(row.confirmation
      ? [`! It would run without approvals. To allow that: agent-island trigger edit ${row.id}`]
      : []),
    ...row.history
      .slice(0, RUNS_SHOWN)
      .map((run) => `${formatClock(Date.parse(run.startedAt), Date.now())}  ${runLine(run)}`),
  ].join(`\n${' '.repeat(row.id.length + 2)}`);
}

export const planLines = (row: TriggerRow): string =>
  visible(
    [
      row.delivery,
      row.command,
      `Message: ${row.message}`,
      ...row.warnings.map((warning) => `! ${warning}`),
      ...(row.confirmation ? ['! It would run without approvals, which needs a confirmation'] : []),
    ].join('\n'),
  );
