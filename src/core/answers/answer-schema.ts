import * as z from 'zod/mini';
import type { Answer } from './answer.ts';

/** An answer as a page or another machine sends it. */
export const answerSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('allow') }),
  z.object({ kind: z.literal('deny'), message: z.optional(z.string()) }),
  z.object({ kind: z.literal('choose'), choices: z.array(z.array(z.string())) }),
]) satisfies z.ZodMiniType<Answer>;
