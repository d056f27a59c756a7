import { MINUTE } from '../time.ts';
import { type Course, isStart, isStop, promptsSince, type Turning } from './course.ts';
import { KINDS } from './digest.ts';
import { ABANDONED_AFTER, type Period } from './period.ts';
import type { Episode, Mark, Outcome, SessionName, Story } from './report.ts';
import type { SessionFiles, Transcript } from './sessions.ts';
import { figuresOf, flatten } from './stretches.ts';
import { LONGEST_WORKING_PAUSE } from './turn-log.ts';

/** With no prompt for this long, the user was away. */
const ABSENCE = 30 * MINUTE;
const ENDINGS = ['done', 'interrupted', 'limited', 'error'] as const;
const MOST_PRESSING_FIRST: Outcome[] = ['limited', 'error', 'asking', 'cut-off', 'done', 'interrupted', 'working'];

/** The words that a digest leaves in the files. */
export interface Quotes {
  nameOf(session: SessionFiles): SessionName;
  /** What the record at that place says of why its turn ended. */
  causeAt(file: Transcript, place: number): string | null;
}

export function marksOf({ turnings }: Course, from: number, to: number, quotes: Quotes): Mark[] {
  return turnings.flatMap(({ kind, at, resetsAt, file, place }, index): Mark[] => {
    if (at < from || at >= to) return [];
    if (isStop(kind)) {
      const detail = quotes.causeAt(file, place);
      return [{ kind: kind === KINDS.limited ? 'limited' : 'error', at, resetsAt: resetsAt || null, detail }];
    }
    // A try that meets the same wall at once resumed nothing.
    const end = turnings[index + 1];
    const bounced = end !== undefined && isStop(end.kind) && end.at - at < MINUTE;
    const resumed = isStart(kind) && isStop(turnings[index - 1]?.kind ?? KINDS.done) && !bounced;
    return resumed ? [{ kind: 'resumed', at, resetsAt: null, detail: null }] : [];
  });
}

/** The user's latest absence, as far as their prompts show it. */
function windowOf(courses: Course[], period: Period, now: number): Pick<Story, 'kind' | 'from' | 'to'> {
  const lastDay = period.edges.at(-2) as number;
  const wholeDay = { kind: 'day', from: lastDay, to: Math.min(period.to, now) } as const;
  if (now >= period.to) return wholeDay;
  const prompts = promptsSince(courses, lastDay - ABANDONED_AFTER, now);
  const left = prompts.findLastIndex((at, index) => (prompts[index + 1] ?? now) - at >= ABSENCE);
  if (left < 0) return wholeDay;
  const back = prompts[left + 1];
  return { kind: back === undefined ? 'away' : 'back', from: prompts[left] as number, to: back ?? now };
}

function outcomeOf(course: Course, last: Turning, workedUntil: number, to: number): Pick<Episode, 'outcome' | 'at'> {
  const { session, stretches, lastAt } = course;
  const isOver = course.isGone && lastAt <= to;
  const isAtWork = (at: number): boolean => !isOver && to - at <= LONGEST_WORKING_PAUSE;
  const ending = ENDINGS.find((name) => KINDS[name] === last.kind);
  if (ending) {
    const hasSubagents = workedUntil > last.at && session.subagents.some(({ digest }) => digest.open);
    return ending === 'done' && hasSubagents && isAtWork(workedUntil)
      ? { outcome: 'working', at: workedUntil }
      : { outcome: ending, at: last.at };
  }
  const asked = stretches.find(({ kind, from, to: until }) => kind === 'waiting' && from < to && until >= to);
  const isAsking = asked || (lastAt <= to && session.own.at(-1)?.digest.open === 'asking');
  if (isAsking && !isOver) return { outcome: 'asking', at: asked?.from ?? lastAt };
  const at = Math.max(workedUntil, last.at);
  return { outcome: isAtWork(at) ? 'working' : 'cut-off', at };
}

function episodeOf(course: Course, from: number, to: number, quotes: Quotes): Episode[] {
  const last = course.turnings.findLast(({ at }) => at < to);
  if (!last) return [];
  const flat = flatten(course.stretches, from, to);
  const { working: worked, stopped, waiting } = figuresOf(flat);
  const standing = outcomeOf(course, last, flat.findLast(({ kind }) => kind === 'working')?.to ?? 0, to);
  const wasBlocked = stopped > 0 || (waiting > 0 && standing.outcome === 'asking');
  if (worked === 0 && last.at < from && !wasBlocked) return [];
  // The stop that it was already in is part of its story.
  const before = course.turnings.findLast(({ at }) => at < from);
  const marks = marksOf(course, before && isStop(before.kind) && stopped > 0 ? before.at : from, to, quotes);
  return [{ ...quotes.nameOf(course.session), worked, stopped, marks, ...standing }];
}

export function storyOf(courses: Course[], period: Period, now: number, quotes: Quotes): Story {
  const window = windowOf(courses, period, now);
  const rank = ({ outcome }: Episode): number => MOST_PRESSING_FIRST.indexOf(outcome);
  const episodes = courses
    .flatMap((course) => episodeOf(course, window.from, window.to, quotes))
    .sort((a, b) => rank(a) - rank(b) || b.stopped - a.stopped || b.at - a.at);
  return { ...window, isCurrent: window.to === now, episodes };
}
