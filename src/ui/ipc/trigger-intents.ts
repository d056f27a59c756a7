import * as z from 'zod/mini';
import type { RunRow, TriggerRow } from '../../core/auto-resume/board.ts';
import type { Session } from '../../core/snapshot.ts';
import { ofSession } from './session-intents.ts';

const ofTrigger = { id: z.string() };
/** With no `id` it is a new trigger. The engine checks the choices. */
const ofDraft = { ...ofSession, id: z.nullable(z.string()), choices: z.record(z.string(), z.json()) };
/** The confirmation that the user has read and accepted. If another is owed, nothing is saved and the reply is the draft. */
const agreedTo = z.nullable(z.string());

export const TRIGGER_INTENTS = [
  z.object({ type: z.literal('arm'), ...ofSession, awakeHours: z.nullable(z.number()), agreedTo }),
  z.object({ type: z.literal('disarm'), ids: z.array(z.string()) }),
  z.object({ type: z.literal('list-trigger-sessions') }),
  z.object({ type: z.literal('preview-trigger'), ...ofDraft }),
  z.object({ type: z.literal('save-trigger'), ...ofDraft, agreedTo }),
  z.object({ type: z.literal('move-trigger'), ...ofTrigger, index: z.int() }),
  z.object({ type: z.literal('enable-trigger'), ...ofTrigger, enabled: z.boolean() }),
  z.object({ type: z.literal('remove-trigger'), ...ofTrigger }),
  z.object({ type: z.literal('run-trigger'), ...ofTrigger }),
  z.object({ type: z.literal('stop-trigger'), ...ofTrigger }),
] as const;

export interface TriggerResults {
  arm: TriggerRow | null;
  'list-trigger-sessions': Session[];
  'preview-trigger': TriggerRow;
  'save-trigger': TriggerRow | null;
  'run-trigger': RunRow;
}
