import { randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import type { Notice } from '../../core/alerts/alerts.ts';
import { asFields } from '../../core/json.ts';
import type { Hub } from '../hub.ts';
import { JsonStore } from '../store/json-store.ts';

const MOST_KEPT = 20;

const text = z.custom<Notice['title']>((value) => typeof asFields(value).code === 'string');

const store = new JsonStore({
  name: 'notices.json',
  schema: z.object({
    notices: z.array(
      z.object({ id: z.string(), pid: z.number(), title: text, body: text, uid: z.optional(z.string()) }),
    ),
  }),
  empty: { notices: [] },
  version: 1,
  whenDamaged: 'replace',
});

export async function shareNotice({ title, body, session }: Notice): Promise<void> {
  const entry = { id: randomUUID(), pid: process.pid, title, body, ...(session && { uid: session.uid }) };
  await store.update((file) => {
    file.notices = [...file.notices, entry].slice(-MOST_KEPT);
  });
}

/** Hears the notices that another process has from now on. */
export function hearSharedNotices(hub: Hub, listener: (notice: Notice) => void): void {
  let heard = store.read().value.notices;
  hub.on('data', () => {
    const { notices } = store.read().value;
    const fresh = notices.filter(({ id, pid }) => pid !== process.pid && !heard.some((old) => old.id === id));
    heard = notices;
    for (const { title, body, uid } of fresh) listener({ title, body, session: hub.session(uid ?? '') ?? null });
  });
}
