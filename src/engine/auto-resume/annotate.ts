import type { Annotate } from '../../core/combine.ts';

/** Tells each row what the triggers, as they are stored now, have to do with it. */
export const triggerAnnotator = (): Annotate => (session) => session;
