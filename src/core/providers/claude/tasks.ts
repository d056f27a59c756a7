import { asFields, asLine, asText, asTime, type Fields } from '../../json.ts';
import type { Task, TurnEvent } from '../../state/events.ts';
import { DAY, HOUR, MINUTE } from '../../time.ts';

const change = (id: unknown, task: Task | null): TurnEvent[] =>
  typeof id === 'string' ? [{ kind: 'task', id, task }] : [];

/** `ScheduleWakeup` keeps a single wake-up, which has no id. */
const WAKE_UP = 'wake-up';

/** The CLI drops that wake-up at Esc and at a limit, and writes nothing about it. */
export const WAKE_UP_CANCELLED: TurnEvent = { kind: 'task', id: WAKE_UP, task: null };

const wakeUpAt = (time: unknown, repeats = false): Task | null => {
  const dueAt = asTime(time);
  return dueAt === null ? null : { kind: 'wake-up', dueAt, repeats };
};

export function tasksInResult(result: Fields): TurnEvent[] {
  if (result.scheduledFor !== undefined) return change(WAKE_UP, wakeUpAt(result.scheduledFor));
  if (result.nextFireAt !== undefined) return change(result.id, wakeUpAt(result.nextFireAt, result.recurring === true));
  if (result.isAsync === true)
    return change(result.agentId, { kind: 'subagent', name: asLine(result.description, 60) ?? '' });
  // A monitor is a command whose output wakes the model.
  return change(result.backgroundTaskId ?? (result.timeoutMs !== undefined && result.taskId), { kind: 'shell' });
}

/** The schedules that `/loop` writes: every so many minutes, hours or days. */
const EVEN_SCHEDULES: [RegExp, number][] = [
  [/^\*(?:\/(\d+))? \* \* \* \*$/, MINUTE],
  [/^\d+ \*(?:\/(\d+))? \* \* \*$/, HOUR],
  [/^\d+ \d+ \*(?:\/(\d+))? \* \*$/, DAY],
];

export function wakeUpFired({ taskId, cron }: Fields): TurnEvent {
  const [period = null] = EVEN_SCHEDULES.flatMap(([pattern, unit]) => {
    const match = pattern.exec(asText(cron) ?? '');
    return match ? Number(match[1] ?? 1) * unit : [];
  });
  return { kind: 'woke', id: asText(taskId) ?? '', period };
}

export function tasksInCall({ name, input }: Fields): TurnEvent[] {
  const { id, task_id, shell_id } = asFields(input);
  return name === 'CronDelete' || name === 'TaskStop' || name === 'KillShell'
    ? change(id ?? task_id ?? shell_id, null)
    : [];
}

/** A notification with no status is only news from a task that goes on. */
export function tasksEndedBy(message: unknown): TurnEvent[] {
  const words = asText(message) ?? '';
  if (!words.startsWith('<task-notification>') || !words.includes('<status>')) return [];
  return [...words.matchAll(/<task-id>([\w-]+)</g)].flatMap(([, id]) => change(id, null));
}
