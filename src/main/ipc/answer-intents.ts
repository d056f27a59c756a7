import type { Handlers } from './perform.ts';

export const answerHandlers = {} satisfies Partial<Handlers>;
