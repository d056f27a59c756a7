import type { Figures, Mark, Report, Stretch } from '../../core/report/report.ts';
import { iso, SECOND } from '../../core/time.ts';
import { describeEpisode } from '../../ui/report/words.ts';
import { problemJson } from './snapshot-json.ts';

const seconds = (duration: number): number => Math.round(duration / SECOND);

const timeJson = ({ working, waiting, stopped }: Figures): object => ({
  agentSeconds: seconds(working),
  waitingSeconds: seconds(waiting),
  lostSeconds: seconds(stopped),
});

const stretchJson = ({ kind, from, to }: Stretch): object => ({ kind, from: iso(from), to: iso(to) });

const markJson = (mark: Mark): object => ({ ...mark, at: iso(mark.at), resetsAt: mark.resetsAt && iso(mark.resetsAt) });

/** The report as scripts get it: times in ISO 8601, and durations in seconds. */
export function reportJson(report: Report): object {
  const { story } = report;
  return {
    ...report,
    problems: report.problems.map(problemJson),
    from: iso(report.from),
    to: iso(report.to),
    now: iso(report.now),
    time: timeJson(report.time),
    days: report.days.map(({ from, to, time, hours: _drawn, ...day }) => ({
      ...day,
      from: iso(from),
      to: iso(to),
      time: timeJson(time),
    })),
    lanes:
      report.lanes?.map((lane) => ({
        ...lane,
        time: timeJson(lane.time),
        stretches: lane.stretches.map(stretchJson),
        marks: lane.marks.map(markJson),
      })) ?? null,
    story: {
      kind: story.kind,
      from: iso(story.from),
      to: iso(story.to),
      episodes: story.episodes.map((episode) => {
        const { worked, stopped, marks, at, ...named } = episode;
        const text = describeEpisode(episode, story);
        return {
          ...named,
          at: iso(at),
          agentSeconds: seconds(worked),
          lostSeconds: seconds(stopped),
          marks: marks.map(markJson),
          text,
        };
      }),
    },
  };
}
