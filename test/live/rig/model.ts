import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo, Server } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ProviderId } from '../../../src/core/snapshot.ts';
import { messagesApi } from './messages-api.ts';
import { responsesApi } from './responses-api.ts';
import type { Dialect, Reply } from './wire.ts';

export const ANSWER = 'The basket adds up now.';
const DIALECTS: Dialect[] = [messagesApi, responsesApi];

/** A function is called when its turn comes. */
type Step = Reply | Promise<Reply> | (() => Reply);

interface ModelRequest {
  provider: ProviderId;
  /** Everything that the user has said in this conversation, oldest first. */
  said: string[];
  headers: IncomingHttpHeaders;
  body: unknown;
  limited: boolean;
  at: number;
}

/** A reply that the model keeps back until the test sends it. */
export function held(reply: Reply = { say: ANSWER }) {
  let send = () => {};
  const promise = new Promise<Reply>((resolve) => {
    send = () => resolve(reply);
  });
  return Object.assign(promise, { send });
}

/** A reply whose stream ends a moment after its content, as a real one does. Claude Code then asks before it writes the call. */
export const lagging = (reply: Reply) => ({ ...reply, lags: true });

function holdBackEnd(response: ServerResponse) {
  const end = response.end.bind(response);
  const endLate = (events: string) => {
    const cut = events.lastIndexOf('event: message_delta');
    response.write(events.slice(0, Math.max(cut, 0)));
    setTimeout(() => end(events.slice(Math.max(cut, 0))), 400);
  };
  Object.assign(response, { end: endLate });
}

/** Both providers' model APIs on one socket, answering as the test scripts them, and otherwise with `ANSWER`. */
export function serveModel(socket: Server, moreDialects: Dialect[] = []) {
  const scripts = new Map<string, Step[]>();
  const requests: ModelRequest[] = [];
  let resetsAt = 0;

  function nextReply(said: string[]) {
    for (const text of said.toReversed()) {
      for (const [prompt, replies] of scripts) if (text.includes(prompt)) return replies.shift();
    }
  }

  async function answer(dialect: Dialect, body: unknown, headers: IncomingHttpHeaders, response: ServerResponse) {
    const aside = dialect.aside(body);
    if (aside) return dialect.reply(response, body, { say: aside });
    const said = dialect.said(body);
    const isLimited = () => Date.now() < resetsAt;
    const request = { provider: dialect.provider, said, headers, body, limited: isLimited(), at: Date.now() };
    requests.push(request);
    const step = request.limited ? null : await nextReply(said);
    const reply = typeof step === 'function' ? step() : step;
    // A limit can begin while a reply is held.
    request.limited ||= isLimited();
    if (reply && 'lags' in reply) holdBackEnd(response);
    if (request.limited) dialect.refuse(response, resetsAt / 1000);
    else dialect.reply(response, body, reply ?? { say: ANSWER });
  }

  const { port } = socket.address() as AddressInfo;
  const server = createServer({ requestTimeout: 0 }, async (request, response) => {
    const dialect = [...DIALECTS, ...moreDialects].find(
      ({ path }) => request.method === 'POST' && request.url?.split('?')[0] === path,
    );
    // A CLI that is killed leaves half a request.
    const body = dialect && (await json(request).catch(() => null));
    if (dialect && body) await answer(dialect, body, request.headers, response);
    else response.writeHead(404).end('{}');
  }).listen(socket);

  return {
    url: `http://127.0.0.1:${port}`,
    /** Requests of real turns, without those for titles and suggestions. */
    requests,
    /** The answers to the successive requests that follow a prompt with this text in it. */
    script: (prompt: string, ...replies: Step[]) => void scripts.set(prompt, replies),
    /** Refuses every turn for this long, and returns the time of the reset. Over a day, Claude's limit is the weekly one. */
    limitFor(seconds: number) {
      resetsAt = (Math.ceil(Date.now() / 1000) + seconds) * 1000;
      return resetsAt;
    },
    lift() {
      resetsAt = 0;
    },
    close: () => server.close().closeAllConnections(),
  };
}
