import * as z from 'zod/mini';
import { ANSWER_INTENTS, type AnswerResults } from './answer-intents.ts';
import { REPORT_INTENTS, type ReportResults } from './report-intents.ts';
import { SESSION_INTENTS, type SessionResults } from './session-intents.ts';
import { SETTINGS_INTENTS, type SettingsResults } from './settings-intents.ts';
import { TRIGGER_INTENTS, type TriggerResults } from './trigger-intents.ts';

/** Everything that a page can ask of the app. */
export const intentSchema = z.discriminatedUnion('type', [
  ...SESSION_INTENTS,
  ...SETTINGS_INTENTS,
  ...TRIGGER_INTENTS,
  ...REPORT_INTENTS,
  ...ANSWER_INTENTS,
]);

export type Intent = z.infer<typeof intentSchema>;
export type IntentOf<Type extends Intent['type']> = Extract<Intent, { type: Type }>;

type Results = SessionResults & SettingsResults & TriggerResults & ReportResults & AnswerResults;

/** What an intent gives back. One with no entry in the results gives nothing to use. */
export type ResultOf<Type extends Intent['type']> = Type extends keyof Results ? Results[Type] : unknown;

export type Sound = IntentOf<'play-sound'>['sound'];

/** A page in an ordinary window with a title bar. */
export type WindowPage = IntentOf<'open-window'>['page'];
