import { type Answer, fitAnswer, outcomeOf } from '../../core/answers/answer.ts';
import { asLine, parseFields } from '../../core/json.ts';
import { causeOf, failure, foreign, type Message } from '../../core/messages/message.ts';
import type { Session, Snapshot } from '../../core/snapshot.ts';
import { providerOf } from '../providers/index.ts';
import { loadSettings } from '../settings/settings-file.ts';
import { logLine } from '../store/log-file.ts';

/** These mean the same on whichever machine they were found. */
const HOST_CODES = ['request-gone', 'request-changed', 'answered-elsewhere', 'answer-unconfirmed'] as const;

async function sendToHost(session: Session, requestId: string, answer: Answer): Promise<void> {
  const { hostOf, runOnHost, uidOnHost } = await import('../remote/run-on-host.ts');
  const host = hostOf((await loadSettings()).settings, session);
  if (!host) throw failure({ code: 'not-answerable', obstacle: 'unreachable' });
  const failed = (cause: Message): Error => failure({ code: 'answer-failed-on-host', host: host.name, cause });
  const input = JSON.stringify({ session: uidOnHost(session), request: requestId, answer });
  const printed = await runOnHost(host, ['answer', '--stdin', '--json'], input).catch((error: unknown) => {
    throw failed(causeOf(error));
  });
  // A login script may print something first.
  const reply = parseFields(printed.trim().split('\n').at(-1) ?? '') ?? {};
  if (reply.answered === true) return;
  const code = HOST_CODES.find((each) => each === reply.code);
  const said = asLine(reply.message, 500);
  throw code ? failure({ code }) : failed(said ? foreign(said) : { code: 'host-gave-no-answer' });
}

async function sendHere({ sources }: Snapshot, session: Session, requestId: string, answer: Answer): Promise<void> {
  const source = sources.find(({ id }) => id === session.source);
  const open = source && (await (await providerOf(session.provider).answers?.())?.find(session, source, requestId));
  if (!open) throw failure({ code: 'request-gone' });
  try {
    await open.send(fitAnswer(open.request, answer));
  } finally {
    open.close?.();
  }
}

/** Answers the request that the snapshot shows, if it still waits. Resolves only once the agent has taken the answer. */
export async function answerRequest(
  snapshot: Snapshot,
  uid: string,
  requestId: string,
  answer: Answer,
): Promise<Message> {
  const session = snapshot.sessions.find((each) => each.uid === uid);
  const request = session?.request;
  if (!session || !request) throw failure({ code: 'request-gone' });
  if (request.id !== requestId)
    throw failure({ code: request.others?.includes(requestId) ? 'request-not-first' : 'request-changed' });
  const fitted = fitAnswer(request, answer);
  const log = (outcome: string): void =>
    logLine(`answer ${session.provider} ${session.id} ${request.kind} ${requestId}: ${answer.kind}, ${outcome}`);
  try {
    await (session.host === null
      ? sendHere(snapshot, session, requestId, fitted)
      : sendToHost(session, requestId, fitted));
  } catch (error) {
    log(causeOf(error).code);
    throw error;
  }
  log('taken');
  return outcomeOf(request, answer);
}
