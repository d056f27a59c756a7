import type { RunRow, TriggerRow } from '../../core/auto-resume/board.ts';
import { visible } from '../../core/auto-resume/describe.ts';
import type { Consent } from '../../core/auto-resume/preview.ts';
import type { Message } from '../../core/messages/message.ts';
import { plainLine } from '../../core/text.ts';
import { consentText } from '../../ui/auto-resume/consent-text.ts';
import { words } from '../words.ts';

const RUNS_SHOWN = 3;

/** The obstacle comes first. */
const warningsOf = ({ obstacle, warnings }: TriggerRow): Message[] => (obstacle ? [obstacle, ...warnings] : warnings);

const warningLines = (row: TriggerRow): string[] => warningsOf(row).map((warning) => `! ${words.say(warning)}`);

export const runLine = ({ summary, detail }: RunRow): string =>
  detail ? `${words.say(summary)} (${detail})` : words.say(summary);

export const consentLines = (consent: Consent): string => Object.values(consentText(words, consent)).join('\n');

export function triggerLines(row: TriggerRow): string {
  const facts = [
    plainLine(row.title, 60),
    words.providerName(row.provider),
    plainLine(row.account ?? ''),
    plainLine(row.sessionId),
  ];
  const status = words.say(row.status);
  const { card } = words.autoResume;
  const terms = [
    words.say(row.schedule),
    row.withoutApprovals && card.withoutApprovals,
    row.enabled &&
      row.endsAt &&
      Date.parse(row.endsAt) > Date.now() &&
      card.onUntil(Date.parse(row.endsAt), Date.now()),
  ];
  return [
    `${row.id}  ${facts.filter(Boolean).join(' · ')}`,
    `${terms.filter(Boolean).join(', ')}: "${plainLine(row.message, 60)}"`,
    status,
    ...warningLines(row).filter((line) => !status.includes(line.slice(2))),
    ...(row.confirmation
      ? [`! It would run without approvals. To allow that: agent-island trigger edit ${row.id}`]
      : []),
    ...row.history
      .slice(0, RUNS_SHOWN)
      .map((run) => `${words.clock(Date.parse(run.startedAt), Date.now())}  ${runLine(run)}`),
  ].join(`\n${' '.repeat(row.id.length + 2)}`);
}

export const planLines = (row: TriggerRow): string =>
  visible(
    [
      words.say(row.delivery),
      row.command,
      `Message: ${row.message}`,
      ...warningLines(row),
      ...(row.confirmation ? ['! It would run without approvals, which needs a confirmation'] : []),
    ].join('\n'),
  );

const codeOf = (message: Message): string => (message.code === 'obstacle' ? message.obstacle : message.code);

export const runJson = ({ isAnnounced, ...run }: RunRow): object => ({
  ...run,
  summary: words.say(run.summary),
  summaryCode: run.summary.code,
});

/** Each sentence is English, with its code beside it. */
export function triggerJson(row: TriggerRow): object {
  const { next, schedule, status, delivery, obstacle, confirmation, history, ...plain } = row;
  const warnings = warningsOf(row);
  return {
    ...plain,
    ...{
      schedule: words.say(schedule),
      scheduleCode: schedule.code,
      status: words.say(status),
      statusCode: status.code,
    },
    ...{ delivery: words.say(delivery), deliveryCode: delivery.code === 'delivery' ? delivery.way : delivery.code },
    ...{ obstacle: obstacle && words.say(obstacle), obstacleCode: obstacle && codeOf(obstacle) },
    ...{ warnings: warnings.map(words.say), warningCodes: warnings.map(codeOf) },
    ...{ confirmation: confirmation && consentLines(confirmation), confirmationDigest: confirmation?.digest ?? null },
    history: history.map(runJson),
  };
}
