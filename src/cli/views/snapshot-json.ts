import type { Message } from '../../core/messages/message.ts';
import type { Problem, Session, Snapshot } from '../../core/snapshot.ts';
import { worded } from '../../ui/describe.ts';
import { words } from '../words.ts';

/** A script gets the English sentence, and the code beside it. */
const told = (message: string | Message): { message: string; code: string } => ({
  message: words.say(message),
  code: typeof message === 'string' ? 'foreign' : message.code,
});

export const problemJson = ({ subject, message }: Problem): object => ({
  subject: words.say(subject),
  ...told(message),
});

export function sessionJson(session: Session): object {
  const { note: _inDetail, ...fields } = worded(words, session);
  return fields;
}

export const snapshotJson = (snapshot: Snapshot): object => ({
  ...snapshot,
  sessions: snapshot.sessions.map(sessionJson),
  problems: snapshot.problems.map(problemJson),
  links: snapshot.links.map((link) => ({ ...link, ...(link.message ? told(link.message) : { code: null }) })),
});
