import { HOUR, MINUTE } from '../time.ts';
import { KINDS } from './digest.ts';
import { ABANDONED_AFTER, type Period } from './period.ts';
import type { Episode, Mark, Outcome, Report, Story } from './report.ts';
import { nameOf, type Texts } from './sessions.ts';
import { figuresOf } from './stretches.ts';
import { isStart, isStop, type Timeline, type TurnEdge, userActionsIn } from './timeline.ts';
import { LONGEST_WORKING_PAUSE } from './turn-log.ts';

/** With no prompt and no answer for this long, the user was away. */
const ABSENCE = 30 * MINUTE;
/** The night is the absence that covers most of the day's hours up to this one. */
const NIGHT_ENDS = 8 * HOUR;
const ENDINGS = ['done', 'interrupted', 'limited', 'error'] as const;
const MOST_PRESSING_FIRST: Outcome[] = ['limited', 'error', 'asking', 'cut-off', 'done', 'interrupted', 'working'];

type Window = Pick<Story, 'kind' | 'from' | 'to'>;

export async function marksOf({ edges }: Timeline, from: number, to: number, texts: Texts): Promise<Mark[]> {
  const marks: Mark[] = [];
  for (const [index, { kind, at, resetsAt, transcript, place }] of edges.entries()) {
    if (at < from || at >= to) continue;
    if (isStop(kind)) {
      const detail = place === null ? null : await texts.causeAt(transcript, place);
      marks.push({ kind: kind === KINDS.limited ? 'limited' : 'error', at, resetsAt: resetsAt || null, detail });
    } else if (isStart(kind) && isStop(edges[index - 1]?.kind ?? KINDS.done)) {
      // A try that meets the same wall at once resumed nothing.
      const end = edges[index + 1];
      if (!(end && isStop(end.kind) && end.at - at < MINUTE))
        marks.push({ kind: 'resumed', at, resetsAt: null, detail: null });
    }
  }
  return marks;
}

/** The user's absences that reach into the day, oldest first. */
function absencesIn(timelines: Timeline[], day: number, now: number): Window[] {
  const actions = userActionsIn(timelines, day - ABANDONED_AFTER, now);
  return actions
    .map((from, index): Window => {
      const back = actions[index + 1];
      return { kind: back === undefined ? 'away' : 'back', from, to: back ?? now };
    })
    .filter(({ from, to }) => to - from >= ABSENCE && to > day);
}

function outcomeOf(
  timeline: Timeline,
  last: TurnEdge,
  workedUntil: number,
  to: number,
): Pick<Episode, 'outcome' | 'at'> {
  const { session, answered, askingSince, lastAt } = timeline;
  const isOver = timeline.isGone && lastAt <= to;
  const isAtWork = (at: number): boolean => !isOver && to - at <= LONGEST_WORKING_PAUSE;
  const ending = ENDINGS.find((name) => KINDS[name] === last.kind);
  const askedAt = answered.find((request) => request.from < to && request.to >= to)?.from ?? askingSince;
  const hasAsked = askedAt !== null && askedAt <= to && !isOver;
  if (hasAsked && (!ending || ending === 'done')) return { outcome: 'asking', at: askedAt };
  const hasSubagents = workedUntil > last.at && session.subagents.some(({ digest }) => digest.open);
  if (ending && !(ending === 'done' && hasSubagents && isAtWork(workedUntil))) return { outcome: ending, at: last.at };
  const at = Math.max(workedUntil, last.at);
  return { outcome: isAtWork(at) ? 'working' : 'cut-off', at };
}

async function episodeOf(timeline: Timeline, { kind, from, to }: Window, texts: Texts): Promise<Episode | null> {
  const { edges, answered, askingSince, isGone } = timeline;
  const last = edges.findLast(({ at }) => at < to);
  if (!last) return null;
  const flat = timeline.stretches.flatten(from, to);
  const { working: worked, stopped, waiting: waited } = figuresOf(flat);
  let end = outcomeOf(timeline, last, flat.findLast(({ kind }) => kind === 'working')?.to ?? 0, to);
  // That it waits now matters more than that it was at work when the user came back.
  if (kind === 'back' && end.outcome === 'working' && askingSince !== null && !isGone)
    end = { outcome: 'asking', at: askingSince };
  const wasBlocked = stopped > 0 || (waited > 0 && end.outcome === 'asking');
  if (worked === 0 && last.at < from && !wasBlocked) return null;
  // The stop that it was already in is part of its story.
  const before = edges.findLast(({ at }) => at < from);
  const marks = await marksOf(timeline, before && isStop(before.kind) && stopped > 0 ? before.at : from, to, texts);
  const waitedForAnswers = answered
    .filter((request) => request.to > from && request.to <= to)
    .reduce((sum, request) => sum + request.to - Math.max(from, request.from), 0);
  return {
    ...(await nameOf(timeline.session, texts)),
    worked,
    waited,
    waitedForAnswers,
    stopped,
    marks,
    isGone,
    ...end,
  };
}

async function storyOf(timelines: Timeline[], window: Window, now: number, texts: Texts): Promise<Story> {
  const episodes: Episode[] = [];
  for (const timeline of timelines) {
    const episode = await episodeOf(timeline, window, texts);
    if (episode) episodes.push(episode);
  }
  const rank = ({ outcome }: Episode): number => MOST_PRESSING_FIRST.indexOf(outcome);
  episodes.sort((a, b) => rank(a) - rank(b) || b.stopped - a.stopped || b.at - a.at);
  return { ...window, isCurrent: window.to === now, episodes };
}

/** The night's absence stays all day, so that a later one does not replace it. */
export async function storiesOf(
  timelines: Timeline[],
  period: Period,
  now: number,
  texts: Texts,
): Promise<Pick<Report, 'story' | 'laterStory'>> {
  const day = period.edges.at(-2) as number;
  const absences = now < period.to ? absencesIn(timelines, day, now) : [];
  const wholeDay: Window = { kind: 'day', from: day, to: Math.min(period.to, now) };
  const earlyHours = ({ from, to }: Window): number => Math.min(to, day + NIGHT_ENDS) - Math.max(from, day);
  const latest = absences.at(-1) ?? wholeDay;
  const [night = latest] = absences
    .filter((absence) => earlyHours(absence) > 0)
    .sort((a, b) => earlyHours(b) - earlyHours(a));
  return {
    story: await storyOf(timelines, night, now, texts),
    laterStory: latest === night ? null : await storyOf(timelines, latest, now, texts),
  };
}
