import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo, Server } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ProviderId } from '../../../src/core/snapshot.ts';
import { messagesApi } from './messages-api.ts';
import { responsesApi } from './responses-api.ts';
import type { Dialect, Reply } from './wire.ts';

export const ANSWER = 'The basket adds up now.';
const DIALECTS: Dialect[] = [messagesApi, responsesApi];

interface ModelRequest {
  provider: ProviderId;
  /** Everything that the user has said in this conversation, oldest first. */
  said: string[];
  headers: IncomingHttpHeaders;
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

/** Both providers' model APIs on one socket, answering as the test scripts them, and otherwise with `ANSWER`. */
export function serveModel(socket: Server) {
  const scripts = new Map<string, (Reply | Promise<Reply>)[]>();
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
    const request = { provider: dialect.provider, said, headers, limited: isLimited(), at: Date.now() };
    requests.push(request);
    const reply = request.limited ? null : await nextReply(said);
    // A limit can begin while a reply is held.
    request.limited ||= isLimited();
    if (request.limited) dialect.refuse(response, resetsAt / 1000);
    else dialect.reply(response, body, reply ?? { say: ANSWER });
  }

  const { port } = socket.address() as AddressInfo;
  const server = createServer({ requestTimeout: 0 }, async (request, response) => {
    const dialect = DIALECTS.find(({ path }) => request.method === 'POST' && request.url?.split('?')[0] === path);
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
    script: (prompt: string, ...replies: (Reply | Promise<Reply>)[]) => void scripts.set(prompt, replies),
    /** Refuses every turn with a five-hour limit for this long, and returns the time of the reset. */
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
