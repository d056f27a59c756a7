import type { Figures, Mark, Report, Story, Stretch } from '../../core/report/report.ts';
import { iso, SECOND } from '../../core/time.ts';
import { describeEpisode } from '../../ui/report/story-text.ts';
import { words } from '../words.ts';
import { problemJson } from './snapshot-json.ts';

const seconds = (duration: number): number => Math.round(duration / SECOND);

const timeJson = ({ working, waiting, stopped }: Figures): object => ({
  agentSeconds: seconds(working),
  waitingSeconds: seconds(waiting),
  lostSeconds: seconds(stopped),
});

const stretchJson = ({ kind, from, to }: Stretch): object => ({ kind, from: iso(from), to: iso(to) });

const markJson = ({ kind, at, resetsAt, detail }: Mark): object => ({
  kind,
  at: iso(at),
  resetsAt: resetsAt && iso(resetsAt),
  detail: detail && words.say(detail),
});

const titled = <Named extends { title: string | null }>(named: Named): Named =>
  named.title === '' ? { ...named, title: words.report.untitled } : named;

const storyJson = (story: Story): object => ({
  kind: story.kind,
  from: iso(story.from),
  to: iso(story.to),
  episodes: story.episodes.map((episode) => {
    const { worked, waited, waitedForAnswers: _inText, isGone: _alsoInText, stopped, marks, at, ...named } = episode;
    return {
      ...titled(named),
      at: iso(at),
      ...timeJson({ working: worked, waiting: waited, stopped }),
      marks: marks.map(markJson),
      text: describeEpisode(words, episode, story),
    };
  }),
});

/** The report as scripts get it: times in ISO 8601, and durations in seconds. */
export const reportJson = (report: Report): object => ({
  ...report,
  problems: report.problems.map(problemJson),
  from: iso(report.from),
  to: iso(report.to),
  now: iso(report.now),
  time: timeJson(report.time),
  sessionTime: timeJson(report.sessionTime),
  days: report.days.map(({ from, to, time, sessionTime, stretches: _drawn, ...day }) => ({
    ...day,
    from: iso(from),
    to: iso(to),
    time: timeJson(time),
    sessionTime: timeJson(sessionTime),
  })),
  sessions: report.sessions.map(titled),
  lanes:
    report.lanes?.map((lane) => ({
      ...titled(lane),
      time: timeJson(lane.time),
      stretches: lane.stretches.map(stretchJson),
      marks: lane.marks.map(markJson),
    })) ?? null,
  story: storyJson(report.story),
  laterStory: report.laterStory && storyJson(report.laterStory),
});
