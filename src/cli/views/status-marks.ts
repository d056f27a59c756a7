import { type Attention, attentionOf } from '../../core/alerts/attention.ts';
import type { Counts, Look } from '../../core/alerts/tray-state.ts';
import { type Session, STATE_OF } from '../../core/snapshot.ts';
import { words } from '../words.ts';
import type { Colour } from './paint.ts';

interface Mark {
  mark: string;
  /** None for what is quiet. */
  colour?: Colour;
}

/** Each has its own shape, so that it reads without colour. */
const MARKS: Record<Attention, Mark> = {
  request: { mark: '◆', colour: 'yellow' },
  stop: { mark: '▲', colour: 'red' },
  result: { mark: '◇', colour: 'green' },
  faded: { mark: '◇' },
  'failed-run': { mark: '△' },
  working: { mark: '●', colour: 'cyan' },
  'will-resume': { mark: '○', colour: 'cyan' },
  open: { mark: '○' },
  earlier: { mark: '○' },
};

export function markOf(session: Session): Mark {
  const attention = attentionOf(session);
  // A stop that has faded must not pass for a finished turn.
  return MARKS[attention === 'faded' && STATE_OF[session.reason] === 'stalled' ? 'failed-run' : attention];
}

export interface Phrase {
  text: string;
  colour?: Colour;
}

type Counted = Attention | 'disconnected';

/** A count may stand with no word and no colour, so no two share a mark. */
const COUNT_MARKS: Record<Counted, Mark> = { ...MARKS, faded: { mark: '•' }, disconnected: { mark: '!' } };

function phrase(attention: Counted, text: string): Phrase {
  const { mark, colour } = COUNT_MARKS[attention];
  return { text: `${mark} ${text}`, colour };
}

/** One mark of the tray, in words. */
export function lookPhrase({ state, count }: Look): Phrase {
  if (state === 'stalled') return phrase('stop', 'stalled');
  if (state === 'your-turn') return phrase(count > 0 ? 'request' : 'result', 'your turn');
  return state === 'working' ? phrase('working', 'working') : phrase('open', 'idle');
}

/** What the tray counts, the loudest first. */
export function countPhrases(counts: Counts): Phrase[] {
  const { stops, requests, results, needYou, working, failedRuns, willResume, disconnected } = counts;
  const said = words.app.counts;
  const kinds: [Counted, number, (count: number) => string][] = [
    ['stop', stops, (count) => `${count} stalled`],
    ['request', requests, said.requests],
    ['result', results, (count) => `${count} your turn`],
    ['working', working, said.working],
    ['faded', needYou - stops - requests - results, (count) => `${count} unseen`],
    ['failed-run', failedRuns, said.failedRuns],
    ['will-resume', willResume, said.willResume],
    ['disconnected', disconnected, said.disconnected],
  ];
  const phrases = kinds.flatMap(([attention, count, say]) => (count > 0 ? [phrase(attention, say(count))] : []));
  return phrases.length > 0 ? phrases : [phrase('open', 'idle')];
}
