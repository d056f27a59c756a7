import * as z from 'zod/mini';
import { answerSchema } from '../../core/answers/answer-schema.ts';
import type { PluginStatus } from '../../core/answers/plugin-status.ts';
import type { Message } from '../../core/messages/message.ts';
import { ofSession } from './session-intents.ts';

export const ANSWER_INTENTS = [
  z.object({ type: z.literal('answer'), ...ofSession, request: z.string(), answer: answerSchema }),
  z.object({ type: z.literal('list-plugins') }),
  z.object({ type: z.literal('set-plugin'), source: z.string(), installed: z.boolean() }),
] as const;

export interface AnswerResults {
  /** What the agent took. */
  answer: Message;
  'list-plugins': PluginStatus[];
}
