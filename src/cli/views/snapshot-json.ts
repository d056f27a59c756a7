import type { TrayState } from '../../core/alerts/tray-state.ts';
import type { Message } from '../../core/messages/message.ts';
import type { Problem, Session, Snapshot } from '../../core/snapshot.ts';
import { worded } from '../../ui/describe.ts';
import { words } from '../words.ts';
import { jsonText } from './json-output.ts';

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

/** A row that did not change is the same object, so its text is made once. */
const rowTexts = new WeakMap<Session, string>();

function rowText(session: Session): string {
  const text = rowTexts.get(session) ?? jsonText(sessionJson(session));
  rowTexts.set(session, text);
  return text;
}

/** The snapshot as one line of JSON. `more` adds fields. */
export function snapshotText(snapshot: Snapshot, tray: TrayState, more: object = {}): string {
  const { providers, sessions, problems, links, ...others } = snapshot;
  const rest = jsonText({
    ...others,
    problems: problems.map(problemJson),
    links: links.map((link) => ({ ...link, ...(link.message ? told(link.message) : { code: null }) })),
    tray,
    ...more,
  });
  return `{"providers":${jsonText(providers)},"sessions":[${sessions.map(rowText).join(',')}],${rest.slice(1)}`;
}
