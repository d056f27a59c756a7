import { asFields, asNumber, asText, asTime, type Fields } from '../../json.ts';
import { SECOND } from '../../time.ts';
import { partsOf } from './adapter.ts';
import type { Ask, LoggedSession } from './log.ts';

/** A call and its request are written by two tasks, in either order. */
const ASK_LEAD = SECOND;
const ASKED_OF_ANY_TOOL = /^(external_directory|doom_loop)$/;
const EDITING_TOOLS = /^(write|edit|multiedit|patch|apply_patch)$/;

const timeIn = (record: unknown, name: string): number | null => asTime(asFields(asFields(record).time)[name]);

const isAbout = ({ permission }: Ask, tool: string): boolean =>
  permission === tool || ASKED_OF_ANY_TOOL.test(permission) || (permission === 'edit' && EDITING_TOOLS.test(tool));

/** A call gains metadata once it is under way. */
function isAsking({ state, tool }: Fields, asks: Ask[]): boolean {
  const { status, metadata } = asFields(state);
  const from = (timeIn(state, 'start') ?? Infinity) - ASK_LEAD;
  return status === 'running' && !metadata && asks.some((ask) => ask.at >= from && isAbout(ask, String(tool)));
}

function withLog(reply: Fields, { writer, limit, retriedAt }: LoggedSession): Fields {
  const completed = timeIn(reply, 'completed');
  // Leaving during the wait closes the reply as Esc does, but it was the limit that stopped the work.
  const wasLeft = !reply.finish && !reply.error && !limit?.isCancelled;
  const isLimited = limit !== null && limit.at >= (timeIn(reply, 'created') ?? 0) && (completed === null || wasLeft);
  return {
    ...reply,
    ...(isLimited && { limit }),
    updatedAt: Math.max(asNumber(reply.updatedAt) ?? 0, retriedAt ?? 0),
    parts: partsOf(reply).map((part) => (isAsking(part, writer.asks) ? { ...part, isAsking: true } : part)),
  };
}

const isShellCommand = (message: Fields): boolean =>
  partsOf(message).some(({ synthetic, text }) => synthetic && asText(text)?.includes('executed by the user'));

/** A session's last messages as records for the adapter. */
export function recordsOf(messages: Fields[], logged: LoggedSession | undefined): Fields[] {
  // A command that the user ran with `!` is stored as a prompt and a reply, but is no turn.
  const commands = new Set(messages.filter(isShellCommand).map(({ id }) => id));
  const records = messages.filter(({ id, parentID }) => !commands.has(id) && !commands.has(parentID));
  const last = records.findLastIndex(({ role }) => role === 'assistant');
  const reply = records[last];
  if (!reply) return records;
  // A prompt typed during a reply waits its turn, and never gets it if that reply is stopped.
  const completed = timeIn(reply, 'completed');
  const waitsUntil = completed === null ? Infinity : reply.error ? completed : 0;
  const later = records.slice(last + 1).filter((prompt) => (timeIn(prompt, 'created') ?? 0) > waitsUntil);
  return [...records.slice(0, last), logged ? withLog(reply, logged) : reply, ...later];
}
