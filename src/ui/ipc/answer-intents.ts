export const ANSWER_INTENTS = [] as const;

export type AnswerResults = Record<never, never>;
