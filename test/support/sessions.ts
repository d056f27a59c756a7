import { isRequest, NO_DETAILS, type Session, STATE_OF } from '../../src/core/snapshot.ts';

export const CLAUDE_AND_CODEX = ['claude', 'codex'];

/** A snapshot row. State and `needsYou` follow from the reason unless given. */
export function session(fields: Partial<Session> = {}): Session {
  const { provider = 'claude', id = 'a', reason = 'thinking' } = fields;
  const source = fields.source ?? `${provider}:/home/dev/.${provider}`;
  return {
    provider,
    id,
    title: 'Fix the checkout race',
    cwd: '/home/dev/shop-api',
    state: STATE_OF[reason],
    reason,
    detail: null,
    since: '2027-01-02T09:41:00.000Z',
    resetsAt: null,
    uid: `${source}#${id}`,
    source,
    account: null,
    host: null,
    branch: 'main',
    key: 'turn-1',
    turnStartedAt: '2027-01-02T09:40:00.000Z',
    open: true,
    pid: null,
    surface: 'terminal',
    archived: false,
    autoContinue: null,
    needsYou: reason === 'done' || isRequest(reason) || STATE_OF[reason] === 'stalled',
    transcript: null,
    ...NO_DETAILS,
    ...fields,
  };
}
