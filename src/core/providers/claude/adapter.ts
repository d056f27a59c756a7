import { asFields, asLine, asList, asNumber, asText, asTime, type Fields } from '../../json.ts';
import type { AutoContinue, Surface } from '../../snapshot.ts';
import { ended, replied, type TurnEvent } from '../../state/events.ts';
import type { Adapter } from '../../transcript/adapter.ts';
import { callOf } from './calls.ts';
import { contextAfterCompaction, contextOf } from './context.ts';
import { exitEvents, schemaRejection } from './exits.ts';
import { failureOf } from './failure.ts';
import { unknownType } from './record-types.ts';
import { tasksEndedBy, tasksInCall, tasksInResult, WAKE_UP_CANCELLED, wakeUpFired } from './tasks.ts';
import { todosInCall, todosInResult } from './todos.ts';

const FINAL_STOPS: ReadonlySet<unknown> = new Set(['end_turn', 'stop_sequence', 'stop']);

const AUTO_CONTINUE_NOTICES: [RegExp, AutoContinue][] = [
  // The CLI also says "cancelled" when it exits during the wait, which is not the user saying no.
  [/^automatic continue cancel.*(exited|will not resume)/i, 'gave-up'],
  [/^automatic continue cancel/i, 'cancelled'],
  [/^automatic continue (stopped|was|did)/i, 'gave-up'],
  [/^usage limit.*press enter/i, 'needs-enter'],
  [/^usage limit.*continu\w+ automatically/i, 'armed'],
];

const LOCAL_COMMAND = /^<(command-name|local-command-)/;

/** News of background work, or a message from a teammate or another session. */
const NOT_TYPED = /^(<task-notification>|Another Claude session sent a message)/;

const MARKERS =
  /^(?:\[Request interrupted by user|<command-name>|<local-command-|<task-notification>|<bash-\w+>|Another Claude session sent a message|Error: Output does not match required schema|You were paused|Stop hook feedback|API Error|automatic continue \w+|usage limit)|will not resume|press enter|continu\w+ automatically|(?:hit|reached) your (?:[\w-]+ ){0,2}limit|limit reached|out of extra usage/gi;

export function surfaceOf(entrypoint: unknown): Surface | null {
  const name = asText(entrypoint);
  if (name === null) return null;
  if (name.startsWith('sdk')) return 'headless';
  if (name.includes('desktop')) return 'desktop';
  return name.includes('vscode') ? 'editor' : 'terminal';
}

const blocksOf = (content: unknown, type: string): Fields[] =>
  asList(content)
    .map(asFields)
    .filter((block) => block.type === type);

const wordsOf = (content: unknown): string =>
  (asText(content) ?? asText(blocksOf(content, 'text').at(-1)?.text) ?? '').trimStart();

function assistantEvents(record: Fields): TurnEvent[] {
  const message = asFields(record.message);
  if (record.isApiErrorMessage === true) return failureOf(record, wordsOf(message.content));
  // The CLI writes this in the model's place when it reopens an unfinished turn.
  if (message.model === '<synthetic>') return [ended('interrupted', 'weak')];
  const uses = blocksOf(message.content, 'tool_use');
  return [
    {
      kind: 'output',
      calls: uses.map((use) => callOf(use, asText(record.cwd))),
      reply: asText(message.id),
      reopens: true,
    },
    ...replied(wordsOf(message.content)),
    ...contextOf(message),
    ...uses.flatMap(todosInCall),
    ...uses.flatMap(tasksInCall),
    ...(FINAL_STOPS.has(message.stop_reason) ? [ended('done')] : []),
  ];
}

/** The CLI ended the turn on a rule of the user's, with no last word from the model. */
const stopped = (code: 'turn-limit-reached' | 'stopped-by-hook'): TurnEvent => ({
  kind: 'end',
  certainty: 'weak',
  ending: { reason: 'done', detail: null, resetsAt: null, note: { code } },
});

function resultEvents(record: Fields, answers: string[]): TurnEvent[] {
  const result = asFields(record.toolUseResult);
  return [
    { kind: 'input', answers, reopens: false },
    ...todosInResult(result),
    ...tasksInResult(result),
    ...schemaRejection(record.toolUseResult),
    // A run with a schema ends on the call that gives its result.
    ...(record.toolEndsTurn === true ? [ended('done')] : []),
  ];
}

/** Newer releases put `turnOrigin` on whichever record starts a turn. In older ones only its words can tell. */
function startIn(record: Fields, words: string): TurnEvent[] {
  const isMarked = asText(record.turnOrigin) !== null;
  if (words.startsWith('<bash-')) return isMarked ? [{ kind: 'start', automatic: false, shell: true }] : [];
  const cleared = record.planContent === undefined ? null : asTime(record.timestamp);
  const isOwn =
    (asFields(record.origin).kind ?? 'human') !== 'human' ||
    record.scheduledTaskId !== undefined ||
    NOT_TYPED.test(words);
  const isSent = !isOwn && record.isMeta !== true;
  if (record.queueTranscriptOnly === true || !(isSent || isOwn || isMarked)) return [];
  return [
    { kind: 'start', automatic: !isSent && record.turnOrigin !== 'human' && cleared === null },
    { kind: 'facts', facts: { prompt: isSent && !words.startsWith('<') ? asLine(words) : null, clearedAt: cleared } },
  ];
}

function userEvents(record: Fields): TurnEvent[] {
  const { content } = asFields(record.message);
  const words = wordsOf(content);
  const answers = blocksOf(content, 'tool_result').map((block) => asText(block.tool_use_id) ?? '');
  const input = (reopens: boolean): TurnEvent => ({ kind: 'input', answers, reopens });

  if (words.startsWith('[Request interrupted by user')) return [ended('interrupted'), WAKE_UP_CANCELLED];
  if (record.usageLimitNote === 'wrap_up') return [input(false), { kind: 'wind-up' }];
  if (answers.length > 0) return resultEvents(record, answers);
  if (record.isCompactSummary === true) return [];
  if (words.startsWith('<command-name>/clear<'))
    return [{ kind: 'facts', facts: { clearedAt: asTime(record.timestamp) } }];
  // Built-in commands run only at the prompt, so any turn before one is over.
  if (LOCAL_COMMAND.test(words) && record.turnOrigin === undefined) return [ended('interrupted', 'weak')];
  if (record.isMeta === true && words.startsWith('Stop hook feedback')) return [input(true)];
  return [...tasksEndedBy(words), ...startIn(record, words)];
}

function attachmentEvents({ type, prompt, total, content }: Fields): TurnEvent[] {
  // A workflow's agent goes on after a limit with only this note.
  if (type === 'critical_system_reminder' && asText(content)?.startsWith('You were paused'))
    return [{ kind: 'start', automatic: true }];
  if (type === 'budget_usd') return [{ kind: 'budget', usd: asNumber(total) ?? Number.MAX_VALUE }];
  if (type === 'max_turns_reached') return [stopped('turn-limit-reached')];
  if (type === 'hook_stopped_continuation' || type === 'hook_deferred_tool') return [stopped('stopped-by-hook')];
  return type === 'queued_command' ? tasksEndedBy(prompt) : [];
}

function systemEvents(record: Fields): TurnEvent[] {
  if (record.subtype === 'turn_duration') return [ended('done', 'weak')];
  if (record.subtype === 'compact_boundary') {
    const compaction = asFields(record.compactMetadata);
    const context = contextAfterCompaction(compaction);
    return compaction.trigger === 'auto' ? [context, { kind: 'input', answers: [], reopens: false }] : [context];
  }
  if (record.subtype === 'scheduled_task_fire') return [wakeUpFired(record)];
  if (asFields(record.commandRun).command === 'branch')
    return [{ kind: 'facts', facts: { forkedAt: asTime(record.timestamp) } }];
  if (record.subtype !== 'informational') return [];
  if (record.preventContinuation === true) return [stopped('stopped-by-hook')];
  const notice = AUTO_CONTINUE_NOTICES.find(([pattern]) => pattern.test(asText(record.content) ?? ''));
  return notice ? [{ kind: 'auto-continue', plan: notice[1] }] : [];
}

const whereabouts = (record: Fields): TurnEvent => ({
  kind: 'facts',
  facts: {
    cwd: asText(record.cwd),
    branch: record.gitBranch === 'HEAD' ? null : asText(record.gitBranch),
    version: asText(record.version),
    surface: surfaceOf(record.entrypoint),
    forkedFrom: asText(asFields(record.forkedFrom).sessionId),
    taskId: asText(record.agentId),
    // A team's lead has no name of its own.
    ...(record.agentName !== undefined && { team: asText(record.teamName), agentName: asLine(record.agentName, 60) }),
  },
});

export const claudeAdapter: Adapter = {
  redaction: {
    codes:
      'type subtype role kind status trigger stop_reason error apiError rateLimitType usageLimitNote entrypoint version timestamp name model uuid id tool_use_id toolUseId turnOrigin continuedInSessionId',
    values:
      'isSidechain isMeta isCompactSummary isApiErrorMessage resetsAt origin quotaLimits compactMetadata attachment apiErrorStatus toolEndsTurn preventContinuation queueTranscriptOnly total totalCostUSD snapshot isSnapshotUpdate',
    texts: 'message content text input toolUseResult',
    emptied: 'input',
    markers: MARKERS,
  },
  idOf: (record) => asText(record.uuid) ?? asText(record.id),
  timeOf: (record) => asTime(record.timestamp),
  unknownType,
  eventsOf(record, isSubagent) {
    if (record.isSidechain === true && !isSubagent) return [];
    switch (record.type) {
      case 'assistant':
        return [...assistantEvents(record), whereabouts(record)];
      case 'user':
        return [...userEvents(record), whereabouts(record)];
      case 'system':
        return systemEvents(record);
      case 'attachment':
        return attachmentEvents(asFields(record.attachment));
      case 'call-started': {
        const call = callOf({ id: record.toolUseId, name: record.name, input: record.input }, null);
        return call.kind === 'tool' ? [{ kind: 'running', call }] : [];
      }
      case 'queue-operation':
        return tasksEndedBy(record.content);
      case 'relocated':
        return [{ kind: 'facts', facts: { newCwd: asText(record.relocatedCwd) } }];
      case 'continued-in': {
        const to = asText(record.continuedInSessionId);
        return to === null ? [] : [{ kind: 'moved', to }];
      }
      case 'custom-title':
        return [{ kind: 'facts', facts: { customTitle: asLine(record.customTitle) } }];
      case 'ai-title':
        return [{ kind: 'facts', facts: { generatedTitle: asLine(record.aiTitle) } }];
      case 'last-prompt':
        return [{ kind: 'facts', facts: { prompt: asLine(record.lastPrompt) } }];
      default:
        return exitEvents(record);
    }
  },
};
