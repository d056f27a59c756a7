export type AnswerMessages = Record<never, never>;
