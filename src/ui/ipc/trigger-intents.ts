import * as z from 'zod/mini';
import type { RunRow, TriggerRow } from '../../core/auto-resume/board.ts';
import type { Message } from '../../core/messages/message.ts';
import type { Session } from '../../core/snapshot.ts';
import { ofSession } from './session-intents.ts';

const ofTrigger = { id: z.string() };
/** Only their types. The engine checks the values, and names what is wrong with them. */
const choices = z.partial(
  z.object({
    mode: z.enum(['after-reset', 'every-reset', 'interval', 'on-error']),
    message: z.string(),
    ...{ hours: z.number(), maxRuns: z.number(), forHours: z.nullable(z.number()) },
    ...{ onError: z.boolean(), skipApprovals: z.boolean(), keepAwake: z.boolean() },
  }),
);
/** With no `id` it is a new trigger. */
const ofDraft = { ...ofSession, id: z.nullable(z.string()), choices };
/** The digest of the confirmation that the user accepted. If another is owed, nothing is done and `owed` has it. */
const agreedTo = z.nullable(z.string());

export const TRIGGER_INTENTS = [
  z.object({ type: z.literal('arm'), ...ofSession, awakeHours: z.nullable(z.number()), agreedTo }),
  z.object({ type: z.literal('cancel-resume'), ...ofSession }),
  z.object({ type: z.literal('cancel-night') }),
  z.object({ type: z.literal('resume-now'), ...ofSession, agreedTo }),
  z.object({ type: z.literal('send-message'), ...ofSession, message: z.string(), agreedTo }),
  z.object({ type: z.literal('stop-run'), ...ofSession }),
  z.object({ type: z.literal('list-trigger-sessions') }),
  z.object({ type: z.literal('preview-trigger'), ...ofDraft }),
  z.object({ type: z.literal('save-trigger'), ...ofDraft, agreedTo }),
  z.object({ type: z.literal('move-trigger'), ...ofTrigger, index: z.int() }),
  z.object({ type: z.literal('enable-trigger'), ...ofTrigger, enabled: z.boolean() }),
  z.object({ type: z.literal('remove-trigger'), ...ofTrigger }),
  z.object({ type: z.literal('run-trigger'), ...ofTrigger }),
] as const;

export interface Attempted {
  /** The draft whose confirmation must be given first. */
  owed: TriggerRow | null;
  /** Why no message went. */
  unsent: Message | null;
}

export interface TriggerResults {
  arm: Attempted;
  'resume-now': Attempted;
  'send-message': Attempted;
  'save-trigger': Attempted;
  'list-trigger-sessions': Session[];
  'preview-trigger': TriggerRow;
  'run-trigger': RunRow;
}
