import * as z from 'zod/mini';
import { MAX_DAYS } from '../../core/report/period.ts';
import { PROVIDERS } from '../../core/snapshot.ts';

const length = z.int().check(z.minimum(1), z.maximum(10_000));
const days = (least: number): z.ZodMiniInt => z.int().check(z.minimum(least), z.maximum(MAX_DAYS));
// A page names a session, and the app looks up its paths and processes.
const ofSession = { uid: z.string() };
const ofTrigger = { id: z.string() };
/** With no `id` it is a new trigger. The engine checks the choices. */
const ofDraft = { ...ofSession, id: z.nullable(z.string()), choices: z.record(z.string(), z.json()) };
/** The confirmation that the user has read and accepted. If another is owed, nothing is saved and the reply is the draft. */
const agreedTo = z.nullable(z.string());

/** Everything that a page can ask of the app. */
export const intentSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('jump'), ...ofSession }),
  z.object({ type: z.literal('dismiss'), ...ofSession }),
  z.object({ type: z.literal('open-folder'), ...ofSession }),
  z.object({ type: z.literal('copy-resume-command'), ...ofSession }),
  z.object({ type: z.literal('pause-alerts'), paused: z.boolean() }),
  /** `key` is dotted, as in `agent-island config`. The settings store checks the value. */
  z.object({ type: z.literal('set'), key: z.string(), value: z.json() }),
  z.object({ type: z.literal('add-home'), provider: z.enum(PROVIDERS) }),
  z.object({ type: z.literal('mute-folder') }),
  z.object({ type: z.literal('reconnect') }),
  z.object({ type: z.literal('test-push') }),
  z.object({ type: z.literal('install-command') }),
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
  z.object({ type: z.literal('play-sound'), sound: z.enum(['stalled', 'yourTurn']) }),
  z.object({ type: z.literal('open-window'), page: z.enum(['settings', 'today']) }),
  /** `days` days, of which the last was `daysAgo` days ago. */
  z.object({ type: z.literal('report'), daysAgo: days(0), days: days(1) }),
  z.object({ type: z.literal('report-progress') }),
  z.object({ type: z.literal('open-popover') }),
  z.object({ type: z.literal('close-popover') }),
  z.object({ type: z.literal('fit'), width: length, height: length }),
  z.object({ type: z.literal('quit') }),
]);

export type Intent = z.infer<typeof intentSchema>;
export type IntentOf<Type extends Intent['type']> = Extract<Intent, { type: Type }>;

export type Sound = IntentOf<'play-sound'>['sound'];

/** A page in an ordinary window with a title bar. */
export type WindowPage = IntentOf<'open-window'>['page'];
