import type { Price } from '../settings/settings.ts';
import type { ProviderId } from '../snapshot.ts';
import { daysOf } from './days.ts';
import { ABANDONED_AFTER, hasLanes, type Period } from './period.ts';
import { addPresent, isBlocked, type LiveSession } from './present.ts';
import { ACTIVITIES, type Figures, type Lane, type Report, type Spending } from './report.ts';
import {
  type DigestedTranscript,
  identityOf,
  nameOf,
  type SessionFiles,
  sessionsOf,
  type Texts,
  uidOf,
} from './sessions.ts';
import { spendingOf } from './spending.ts';
import { marksOf, storiesOf } from './story.ts';
import { figuresOf, noTime } from './stretches.ts';
import { type SentMessage, type Timeline, timelinesOf } from './timeline.ts';

export interface ReportOptions {
  period: Period;
  now: number;
  providers: ProviderId[];
  /** The user's own rates. */
  prices: Price[];
  /** The snapshot's sessions. */
  live: LiveSession[];
  sent: SentMessage[];
  /** How many of the largest sessions to list, and how many of those get a title, which costs a read. */
  sessionLimit?: number;
  titleLimit?: number;
}

async function lanesOf(timelines: Timeline[], from: number, to: number, texts: Texts): Promise<Lane[]> {
  const lanes: Lane[] = [];
  for (const timeline of timelines) {
    const stretches = timeline.stretches.flatten(from, to);
    const isShown = stretches.length > 0 || timeline.edges.some(({ at }) => at >= from && at < to);
    if (!isShown || timeline.session.own.length === 0) continue;
    const marks = await marksOf(timeline, from, to, texts);
    lanes.push({ ...(await nameOf(timeline.session, texts)), time: figuresOf(stretches), stretches, marks });
  }
  const start = (lane: Lane): number => Math.min(lane.stretches[0]?.from ?? to, lane.marks[0]?.at ?? to);
  return lanes.sort((a, b) => start(a) - start(b));
}

function sumOfTimes(times: Figures[]): Figures {
  const sum = noTime();
  for (const time of times) for (const kind of ACTIVITIES) sum[kind] += time[kind];
  return sum;
}

export async function buildReport(
  files: DigestedTranscript[],
  options: ReportOptions,
  texts: Texts,
): Promise<Omit<Report, 'problems'>> {
  const { period, now, sent, titleLimit = Number.POSITIVE_INFINITY } = options;
  const { from, to, edges } = period;
  const until = Math.min(to, now);
  const live = new Map(options.live.map((session) => [session.uid, session]));
  const blocked = new Set(options.live.filter(isBlocked).map(({ uid }) => uid));
  // An open session's wait counts on its own day, however long ago that was.
  const openSince = options.live.filter(({ open }) => open !== false).map(({ since }) => Date.parse(since));
  const detailedFrom = hasLanes(period) ? from : Math.min(edges.at(-2) as number, ...openSince);
  const recentFrom = detailedFrom - ABANDONED_AFTER;
  const isRecent = (session: SessionFiles): boolean =>
    session.all.some(({ digest }) => digest.lastAt >= recentFrom) || (blocked.size > 0 && blocked.has(uidOf(session)));

  const sessions = sessionsOf(files);
  const timelines = timelinesOf(sessions, isRecent, now, sent);
  addPresent(timelines, live, now);
  const recent = timelines.filter((timeline) => timeline.edges.length > 0);
  const spending = spendingOf(sessions, options);
  const days = daysOf(timelines, period, until).map((day, index) => ({
    ...day,
    ...(spending.days[index] as Spending),
  }));
  const largest: Report['sessions'] = [];
  for (const [session, spent] of spending.sessions) {
    const title = largest.length < titleLimit ? await texts.titleOf(session) : null;
    largest.push(Object.assign(spent, identityOf(session, texts), { title }));
  }
  return {
    from,
    to,
    now,
    time: sumOfTimes(days.map(({ time }) => time)),
    sessionTime: sumOfTimes(days.map(({ sessionTime }) => sessionTime)),
    ...spending,
    days,
    projects: spending.projects.map(([cwd, spent]) => ({ ...texts.projectAt(cwd), ...spent })),
    sessions: largest,
    lanes: hasLanes(period) ? await lanesOf(recent, from, until, texts) : null,
    ...(await storiesOf(recent, period, now, texts)),
  };
}
