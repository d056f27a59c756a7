import type { Reason, Request } from '../snapshot.ts';
import type { OpenCall } from './turn.ts';

export const MAX_REQUEST_CHARACTERS = 100_000;

/** Of the open calls of everyone who may be asking, the one that the request is about. Never a guess. */
export function askedCallAmong(reason: Reason, callsByActor: OpenCall[][]): OpenCall | undefined {
  const mayAsk = ({ kind, isRunning }: OpenCall): boolean =>
    reason === 'question' ? kind === 'question' : kind !== 'subagent' && !isRunning;
  const [calls = [], ...others] = callsByActor.map((own) => own.filter(mayAsk)).filter((own) => own.length > 0);
  const [first] = calls;
  // Commands and look-ups can run side by side, so a later one may be asking. The rest run alone and in order.
  const runsAlone = first?.kind === 'question' || first?.kind === 'approval' || first?.asks?.kind === 'edit';
  return others.length === 0 && (calls.length === 1 || runsAlone) ? first : undefined;
}

/** The request as the session's own records give it. Only a provider's answerer can make it answerable. */
export function requestOf(reason: Reason, key: string, call: OpenCall | undefined): Request {
  const asked = call?.asks ?? { kind: reason === 'question' ? reason : 'other', text: null };
  const [question, ...more] = asked.questions ?? [];
  const isCut = (asked.text?.length ?? 0) > MAX_REQUEST_CHARACTERS;
  return {
    id: call && call.id !== key ? `${key}/${call.id}` : key,
    ...asked,
    ...(isCut && { text: asked.text?.slice(0, MAX_REQUEST_CHARACTERS), obstacle: 'cut' }),
    options: question && more.length === 0 ? question.options.map(({ label }) => label) : [],
    answerable: false,
  };
}
