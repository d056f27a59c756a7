import { randomUUID } from 'node:crypto';
import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { ProviderId } from '../../../src/core/snapshot.ts';

/** One answer of the model. */
export type Reply =
  /** Ends the turn. */
  | { say: string }
  /** A shell command that needs the user's approval. */
  | { ask: string }
  /** Any tools, called in one reply. */
  | { calls: { name: string; input: unknown }[] }
  /** Starts a subagent with this prompt, in the background. */
  | { delegate: string };

/** How one provider's API is spoken. */
export interface Dialect<Body = unknown> {
  provider: ProviderId;
  path: string;
  /** The answer to a request that the CLI makes for itself, such as for a title. */
  aside(body: Body): string | null;
  said(body: Body): string[];
  reply(response: ServerResponse, body: Body, reply: Reply): void;
  refuse(response: ServerResponse, resetsAtSeconds: number): void;
}

export type Content = string | { text?: string }[] | undefined;

export const TITLE = JSON.stringify({ title: 'Basket totals' });

export const textsOf = (content: Content) =>
  typeof content === 'string' ? [content] : (content ?? []).flatMap((part) => part.text ?? []);

export const freshId = (kind: string) => `${kind}_${randomUUID().replaceAll('-', '')}`;

export const hoursAhead = (hours: number) => (Math.floor(Date.now() / 3_600_000) + hours) * 3600;

export function sendEvents(response: ServerResponse, headers: OutgoingHttpHeaders, events: { type: string }[]) {
  response.writeHead(200, { ...headers, 'content-type': 'text/event-stream' });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}

export function sendRefusal(response: ServerResponse, headers: OutgoingHttpHeaders, body: object) {
  response.writeHead(429, { ...headers, 'content-type': 'application/json' }).end(JSON.stringify(body));
}
