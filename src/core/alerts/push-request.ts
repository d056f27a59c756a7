import type { Settings } from '../settings/settings.ts';
import { isRequest, projectOf, type Session } from '../snapshot.ts';
import type { Alert, Notice } from './alerts.ts';

export type PushSettings = Settings['push'];

export interface PushMessage {
  kind: Alert['kind'] | 'notice' | 'test';
  title: string;
  message: string;
  sessions: Session[];
}

/** The sentences of a push. Whoever opens the hub hands them to it. */
export interface PushWords {
  alert(alert: Alert, showDetail: boolean, now: number): PushMessage;
  notice(notice: Notice): PushMessage;
  test: PushMessage;
}

/** A push holds no reply, diff or plan, whatever the settings. */
export const pushedDetailOf = ({ reason, request, detail }: Session): string | null =>
  reason === 'done' || request?.kind === 'plan' || request?.kind === 'edit' ? null : detail;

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
      ...(settings.showDetail && { title: session.title, detail: pushedDetailOf(session), host: session.host }),
    }));
    headers['Content-Type'] = 'application/json';
    return { url: url.href, headers, body: JSON.stringify({ id, kind, title, message, sessions: rows }) };
  }
  const isBlocked = kind === 'stalled' || (kind !== 'notice' && sessions.some(({ reason }) => isRequest(reason)));
  // A header holds only ASCII, and ntfy reads the encoding that mail uses for the rest.
  headers.Title = `=?UTF-8?B?${base64(title)}?=`;
  headers.Priority = isBlocked ? 'high' : 'default';
  headers['X-Sequence-ID'] = id;
  return { url: url.href, headers, body: message };
}
