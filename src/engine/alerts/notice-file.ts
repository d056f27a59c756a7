import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Notice } from '../../core/alerts/alerts.ts';
import { asFields, asList, type Fields } from '../../core/json.ts';
import { readFields, signatureOf, statOf } from '../../system/files.ts';
import type { Hub } from '../hub.ts';
import { dataFolder } from '../store/data-folder.ts';

const MOST_KEPT = 20;

const noticeFile = (): string => join(dataFolder(), 'notices.json');

const stored = (): Fields[] => asList(readFields(noticeFile())?.notices).map(asFields);

export async function shareNotice({ title, body, session }: Notice): Promise<void> {
  const { withLock, writePrivately } = await import('../../system/writing.ts');
  const entry = { id: randomUUID(), pid: process.pid, title, body, uid: session?.uid };
  await withLock(noticeFile(), () =>
    writePrivately(noticeFile(), JSON.stringify({ version: 1, notices: [...stored(), entry].slice(-MOST_KEPT) })),
  );
}

/** Hears the notices that another process has from now on. */
export function hearSharedNotices(hub: Hub, listener: (notice: Notice) => void): void {
  let signature = signatureOf(statOf(noticeFile()));
  let heard = stored().map(({ id }) => id);
  hub.on('data', () => {
    const current = signatureOf(statOf(noticeFile()));
    if (current === signature) return;
    signature = current;
    const notices = stored();
    const fresh = notices.filter(({ id, pid }) => pid !== process.pid && !heard.includes(id));
    heard = notices.map(({ id }) => id);
    for (const { title, body, uid } of fresh) {
      const session = hub.snapshot.sessions.find((each) => each.uid === uid) ?? null;
      listener({ title: title as Notice['title'], body: body as Notice['body'], session });
    }
  });
}
