import * as z from 'zod/mini';
import { JsonStore } from './json-store.ts';

/** The news that the user last saw of each session, by `uid`. */
export const seenStore = new JsonStore({
  name: 'seen.json',
  schema: z.object({ entries: z.record(z.string(), z.string()) }),
  empty: { entries: {} },
  version: 1,
  whenDamaged: 'replace',
});
