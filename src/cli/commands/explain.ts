import type { Command } from 'commander';
import type { Live } from '../../core/state/evidence.ts';
import type { TurnStatus } from '../../core/state/turn.ts';
import { plainLine } from '../../core/text.ts';
import type { Explained } from '../../engine/doctor/explain.ts';
import { describeReason } from '../../ui/describe.ts';
import { printJson } from '../views/json-output.ts';
import { SESSION_NAME } from '../views/status-options.ts';
import { table } from '../views/table.ts';
import { words } from '../words.ts';

const ago = (time: number): string => `${words.duration(Date.now() - time)} ago`;

function describeTurn(turn: TurnStatus | null | undefined): string {
  if (!turn) return 'none recorded';
  const began = turn.startedAt === null ? '' : `began ${ago(turn.startedAt)}, `;
  if (turn.ending) return `${began}ended ${ago(turn.activityDate)}: ${turn.ending.reason}`;
  const calls = turn.calls.map(({ detail, at }) => `; unanswered call from ${ago(at)}: ${detail}`);
  return `${began}still open, last record ${ago(turn.activityDate)}${calls.join('')}`;
}

function describeLive({ liveness, pid, status, statusSince, inferred }: Live): string {
  const who = { alive: `alive, pid ${pid}`, gone: 'gone', unknown: 'unknown, so the transcript decides' }[liveness];
  if (!status) return who;
  return `${who}; ${inferred ? 'seems' : 'status'} ${status}${statusSince === null ? '' : ` since ${ago(statusSince)}`}`;
}

function print({ session, followed }: Explained): void {
  const facts: [string, string | null | undefined][] = [
    ['Session', `${session.title} (${words.providerName(session.provider)} ${session.id})`],
    ['State', `${session.state}/${session.reason}: ${describeReason(words, session, Date.now())}`],
    ['Detail', session.detail],
    ['Rule', followed.judgement?.verdict.rule],
    ['Process', describeLive(followed.live)],
    ['Turn', describeTurn(followed.reading?.turn)],
    ...followed.subagents.map(({ reading, live }): [string, string] => [
      'Subagent',
      `${describeTurn(reading?.turn)} (${describeLive(live)})`,
    ]),
    ['Transcript', session.transcript],
    ['Version', followed.reading?.facts.version],
  ];
  const rows = facts.flatMap(([name, text]) =>
    text ? [[{ text: name, style: 'bold' as const }, { text: plainLine(text, 1000) }]] : [],
  );
  console.log(table(rows).join('\n'));
}

export default function explain(program: Command): void {
  program
    .command('explain')
    .description("print the evidence behind a session's state")
    .argument('<session>', SESSION_NAME)
    .option('--redact', 'print a trace for a bug report, with no prompt, path or output in it')
    .action(async (wanted: string, { redact }: { redact?: boolean }) => {
      const { explainSession, redactedTrace } = await import('../../engine/doctor/explain.ts');
      const explained = await explainSession(wanted);
      if (redact) printJson(await redactedTrace(explained));
      else print(explained);
    });
}
