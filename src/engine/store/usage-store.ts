import * as z from 'zod/mini';
import { JsonStore } from './json-store.ts';
import { USAGE_FILE } from './usage-file.ts';

const time = z.number().check(z.gte(0), z.lte(Date.UTC(9999, 0)));
const window = z.object({ minutes: z.number(), usedPercent: z.number(), resetsAt: time });
const contexts = z.record(z.string(), z.object({ percent: z.number(), at: time }));
const noted = z.object({ windows: z.array(window), at: time, contexts: z.optional(contexts) });

export const usageStore = new JsonStore({
  name: USAGE_FILE,
  schema: z.object({ entries: z.record(z.string(), noted) }),
  empty: { entries: {} },
  version: 1,
  whenDamaged: 'replace',
});
