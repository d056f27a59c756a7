import { json } from 'node:stream/consumers';
import * as z from 'zod/mini';
import type { Answer } from '../../core/answers/answer.ts';
import { answerSchema } from '../../core/answers/answer-schema.ts';
import { visible } from '../../core/answers/visible.ts';
import { causeOf, failure, foreign } from '../../core/messages/message.ts';
import { pickSession } from '../../core/pick-session.ts';
import type { Host } from '../../core/settings/settings.ts';
import type { Request, Session, Snapshot } from '../../core/snapshot.ts';
import { SECOND } from '../../core/time.ts';
import { answerRequest } from '../../engine/answers/answer-request.ts';
import { refuseInsideAgent } from '../../engine/answers/inside-agent.ts';
import { loadSettings } from '../../engine/settings/settings-file.ts';
import { takeSnapshot } from '../../engine/take-snapshot.ts';
import { orNull } from '../../system/files.ts';
import { waitFor } from '../../system/wait-for.ts';
import { printJson } from '../views/json-output.ts';
import { words } from '../words.ts';
import { requestLines } from './request-text.ts';

const HOSTS_ANSWER_WITHIN = 20 * SECOND;

export interface AnswerOptions {
  allow?: boolean;
  deny?: boolean;
  choose?: string[];
  message?: string;
  request?: string;
  json?: boolean;
  stdin?: boolean;
}

interface Order {
  session: string;
  request?: string;
  answerTo(request: Request): Answer;
}

const misuse = (text: string): Error => failure(foreign(text));

function orderFromOptions(session: string | undefined, options: AnswerOptions): Order {
  const { allow, deny, choose, message, request } = options;
  if (session === undefined) throw misuse('Name the session. `agent-island status --json` gives its id.');
  if (!allow && !deny && !choose) throw misuse('Give one of --allow, --deny and --choose.');
  if (message !== undefined && !deny) throw misuse('--message is the reason for --deny. Type an answer with --choose.');
  const answerTo = ({ questions = [] }: Request): Answer => {
    if (!choose) return allow ? { kind: 'allow' } : { kind: 'deny', message };
    return { kind: 'choose', choices: questions.length > 1 ? choose.map((choice) => [choice]) : [choose] };
  };
  return { session, request, answerTo };
}

/** How another machine's Agent Island asks, as a shell on the way could misread arguments. */
async function orderFromInput(): Promise<Order> {
  const schema = z.object({ session: z.string(), request: z.string(), answer: answerSchema });
  const { data } = schema.safeParse(await json(process.stdin).catch(() => null));
  if (!data) throw misuse('Standard input is not an answer that this release knows.');
  return { ...data, answerTo: () => data.answer };
}

/** A session is looked for here first, so that answering on this machine never waits for another. */
async function snapshotWith(wanted: string, isLocal: boolean): Promise<Snapshot> {
  const here = await takeSnapshot();
  const { hosts } = (await loadSettings()).settings;
  if (isLocal || hosts.length === 0 || orNull(() => pickSession(here.sessions, wanted))) return here;
  const hub = await (await import('../../engine/hub.ts')).openHub();
  const isSettled = ({ name }: Host): boolean =>
    hub.snapshot.links.some(({ host, state }) => host === name && state !== 'connecting');
  // A host's first snapshot may not have read its requests yet.
  const isRead = (): boolean => {
    const session = orNull(() => pickSession(hub.snapshot.sessions, wanted));
    return !session?.request || session.request.answerable || session.request.obstacle !== undefined;
  };
  await waitFor(() => hosts.every(isSettled), HOSTS_ANSWER_WITHIN);
  await waitFor(isRead, 3 * SECOND);
  hub.close();
  return hub.snapshot;
}

function requestToAnswer(session: Session, order: Order): Request {
  const isFullId = order.session === session.uid || order.session.trim().toLowerCase() === session.id.toLowerCase();
  if (order.request === undefined && !isFullId) throw failure({ code: 'needs-full-id', id: session.id });
  const { request } = session;
  if (!request) throw failure({ code: order.request === undefined ? 'no-request' : 'request-gone' });
  if (order.request === undefined && request.others?.length)
    throw failure({ code: 'several-requests', count: request.others.length + 1, first: request.id });
  return request;
}

async function answerAndTell(wanted: string | undefined, options: AnswerOptions): Promise<void> {
  refuseInsideAgent();
  const order = options.stdin ? await orderFromInput() : orderFromOptions(wanted, options);
  const snapshot = await snapshotWith(order.session, options.stdin === true);
  const session = pickSession(snapshot.sessions, order.session, ({ request }) => request !== null);
  const request = requestToAnswer(session, order);
  const answer = order.answerTo(request);
  const outcome = await answerRequest(snapshot, session.uid, order.request ?? request.id, answer);
  const message = words.say(outcome);
  if (options.json)
    return printJson({ answered: true, code: outcome.code, message, session: session.id, request, answer });
  const chosen = answer.kind === 'choose' ? [`> ${visible(answer.choices.flat().join(', '))}`] : [];
  console.log([`${message}:`, ...[...requestLines(request), ...chosen].map((line) => `  ${line}`)].join('\n'));
}

export async function answerAction(wanted: string | undefined, options: AnswerOptions): Promise<void> {
  try {
    await answerAndTell(wanted, options);
  } catch (error) {
    if (!options.json) throw error;
    const cause = causeOf(error);
    printJson({ answered: false, code: cause.code, message: words.say(cause) });
    process.exitCode = 1;
  }
}
