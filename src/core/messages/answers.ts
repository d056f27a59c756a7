import type { ProviderId, Request } from '../snapshot.ts';
import type { Message, Plain } from './message.ts';

export type Obstacle = NonNullable<Request['obstacle']>;

export interface AnswerMessages {
  'inside-agent': { provider: ProviderId; variable: string };
  'not-answerable': { obstacle: Obstacle };
  'answer-needs-choice': Plain;
  'answer-takes-no-choice': Plain;
  'denied-without-reason': Plain;
  'answer-one-choice': Plain;
  'answer-count': { count: number };
  'no-such-option': { choice: string; labels: string[] };
  'request-gone': Plain;
  'no-request': Plain;
  'request-changed': Plain;
  'request-not-first': Plain;
  'several-requests': { count: number; first: string };
  'needs-full-id': { id: string };
  'host-gave-no-answer': Plain;
  'answered-elsewhere': Plain;
  'answer-unconfirmed': Plain;
  'answer-failed-on-host': { host: string; cause: Message };
  'answer-allowed': Plain;
  'answer-denied': Plain;
  'answer-chosen': Plain;
  'plan-accepted': Plain;
  'plan-sent-back': Plain;
  'plugin-folder-taken': { path: string };
  'plugin-no-source': Plain;
}
