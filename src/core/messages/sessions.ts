import type { Plain } from './message.ts';

export interface SessionMessages {
  'ended-without-answer': Plain;
  'wound-up-early': Plain;
  'token-budget-spent': Plain;
  'turn-limit-reached': Plain;
  'stopped-by-hook': Plain;
  suspended: Plain;
  'plan-offered': Plain;
  'thread-ended': { status: number };
}
