import type { Alert, Notice } from '../../core/alerts/alerts.ts';
import { projectOf } from '../../core/describe.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { isPrompt, type Session } from '../../core/snapshot.ts';
import { alertText } from './alert-text.ts';

export type PushSettings = Settings['push'];

export interface PushMessage {
  kind: Alert['kind'] | 'notice' | 'test';
  title: string;
  message: string;
  sessions: Session[];
}

export const TEST_MESSAGE: PushMessage = {
  kind: 'test',
  title: 'Agent Island',
  message: 'This is a test. Pushes will arrive like this.',
  sessions: [],
};

export function alertMessage(alert: Alert, showDetail: boolean, now: number): PushMessage {
  const { title, body } = alertText(alert, showDetail, now);
  return { ...alert, title, message: body };
}

export const noticeMessage = ({ title, body, session }: Notice): PushMessage => ({
  kind: 'notice',
  title,
  message: body,
  sessions: session ? [session] : [],
});

const base64 = (text: string): string => btoa(String.fromCharCode(...new TextEncoder().encode(text)));

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** `id` stays the same through retries, so that the receiver can tell a repeat. */
export function pushRequest(
  settings: PushSettings,
  { kind, title, message, sessions }: PushMessage,
  id: string,
): { url: string; headers: Record<string, string>; body: string } {
  const url = new URL(settings.url);
  const headers: Record<string, string> = {};
  // `fetch` refuses an address with a password in it, and quotes the address as it does.
  if (url.username || url.password)
    headers.Authorization = `Basic ${base64(decoded(`${url.username}:${url.password}`))}`;
  if (settings.token) headers.Authorization = `Bearer ${settings.token}`;
  Object.assign(url, { username: '', password: '' });

  if (settings.format === 'json') {
    const rows = sessions.map((session) => ({
      provider: session.provider,
      project: projectOf(session),
      reason: session.reason,
      ...(settings.showDetail && { title: session.title, detail: session.detail, host: session.host }),
    }));
    headers['Content-Type'] = 'application/json';
    return { url: url.href, headers, body: JSON.stringify({ id, kind, title, message, sessions: rows }) };
  }
  const isBlocked = kind === 'stalled' || (kind !== 'notice' && sessions.some(({ reason }) => isPrompt(reason)));
  // A header holds only ASCII, and ntfy reads the encoding that mail uses for the rest.
  headers.Title = `=?UTF-8?B?${base64(title)}?=`;
  headers.Priority = isBlocked ? 'high' : 'default';
  headers['X-Sequence-ID'] = id;
  return { url: url.href, headers, body: message };
}
