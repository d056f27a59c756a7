export type AutoResumeMessages = Record<never, never>;
