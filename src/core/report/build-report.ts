import { type Course, coursesOf, type SentMessage } from './course.ts';
import { ABANDONED_AFTER, dateOf, type Period } from './period.ts';
import { addPresent, type LiveSession } from './present.ts';
import { ACTIVITIES, type Day, type Lane, type Report, type Spending } from './report.ts';
import { identityOf, sessionsOf, type Transcript } from './sessions.ts';
import { spendingOf } from './spending.ts';
import { marksOf, type Quotes, storyOf } from './story.ts';
import { figuresOf, flatten, noTime, Overlay, Slots } from './stretches.ts';

const MOST_DAYS_WITH_LANES = 7;
/** Each title costs a read. */
const MOST_TITLES = 100;

export interface ReportOptions {
  period: Period;
  now: number;
  /** The snapshot's sessions. */
  live: LiveSession[];
  sent: SentMessage[];
  /** How many of the largest sessions to list. */
  sessionLimit?: number;
}

function lanesOf(courses: Course[], from: number, to: number, quotes: Quotes): Lane[] {
  const start = (lane: Lane): number => Math.min(lane.stretches[0]?.from ?? to, lane.marks[0]?.at ?? to);
  return courses
    .flatMap((course): Lane[] => {
      const stretches = flatten(course.stretches, from, to);
      const marks = marksOf(course, from, to, quotes);
      const hasTurned = course.turnings.some(({ at }) => at >= from && at < to);
      if (course.session.own.length === 0 || !(hasTurned || stretches.length > 0)) return [];
      return [{ ...quotes.nameOf(course.session), time: figuresOf(stretches), stretches, marks }];
    })
    .sort((a, b) => start(a) - start(b));
}

function daysOf(overlay: Overlay, { edges }: Period): Omit<Day, keyof Spending>[] {
  const days = edges.slice(1).map((to, index) => {
    const from = edges[index] as number;
    return { from, to, time: noTime(), slots: new Slots(from, to, 24) };
  });
  let index = 0;
  overlay.sweep((kind, from, to) => {
    for (let start = from; start < to; ) {
      while ((edges[index + 1] as number) <= start) index++;
      const day = days[index] as (typeof days)[number];
      const end = Math.min(to, day.to);
      day.time[kind] += end - start;
      day.slots.add(kind, start, end);
      start = end;
    }
  });
  return days.map(({ from, to, time, slots }) => ({
    date: dateOf(from),
    from,
    to,
    time,
    hours: slots.shares(),
  }));
}

export function buildReport(
  transcripts: Transcript[],
  options: ReportOptions,
  quotes: Quotes,
): Omit<Report, 'problems'> {
  const { period, now, sessionLimit } = options;
  const { from, to, edges } = period;
  const until = Math.min(to, now);
  const hasLanes = edges.length - 1 <= MOST_DAYS_WITH_LANES;
  const sessions = sessionsOf(transcripts);
  const spending = spendingOf(sessions, period, sessionLimit);
  const overlay = new Overlay(from, until);
  const courses = coursesOf(
    sessions,
    overlay,
    (hasLanes ? from : (edges.at(-2) as number)) - ABANDONED_AFTER,
    now,
    options.sent,
  );
  addPresent(courses, options.live, overlay, now);
  const days = daysOf(overlay, period).map((day, index) => ({ ...day, ...(spending.days[index] as Spending) }));
  const time = noTime();
  for (const day of days) for (const kind of ACTIVITIES) time[kind] += day.time[kind];
  return {
    from,
    to,
    now,
    time,
    ...spending,
    days,
    sessions: spending.sessions.map(([session, spent], rank) =>
      Object.assign(spent, rank < MOST_TITLES ? quotes.nameOf(session) : { ...identityOf(session), title: null }),
    ),
    lanes: hasLanes ? lanesOf(courses, from, until, quotes) : null,
    story: storyOf(courses, period, now, quotes),
  };
}
