import type { Episode, Mark, Story } from '../../core/report/report.ts';
import { MINUTE } from '../../core/time.ts';
import type { Words } from '../i18n/words.ts';

export function storyHeading({ report }: Words, { kind, from, to }: Story): string {
  if (kind === 'day') return report.whatHappened;
  return kind === 'away' ? report.sinceYouLeft(from, to) : report.whileAway(from, to);
}

export function describeMark({ report, say }: Words, { kind, at, resetsAt, detail }: Mark): string {
  if (kind === 'limited' && resetsAt) return report.limitUntil(at, resetsAt);
  return detail ? `${report.markAt[kind](at)} · ${say(detail)}` : report.markAt[kind](at);
}

function describeOutcome(
  { report, say }: Words,
  { outcome, at, marks, isGone }: Episode,
  { to, isCurrent }: Story,
): string {
  const { episode } = report;
  const when = { at, within: to - 1 };
  const { resetsAt, detail } = marks.at(-1) ?? {};
  switch (outcome) {
    case 'limited':
      if (!resetsAt) return episode.limited(when);
      return resetsAt > to ? episode.limitedUntil(when, resetsAt) : episode.limitLifted(when, resetsAt);
    case 'error':
      return detail ? episode.failedWith(when, say(detail)) : episode.failed(when);
    case 'asking':
      return isCurrent ? episode.askedAgo(when, to - at) : episode.asked(when);
    case 'cut-off':
      return isGone ? episode.crashed(when) : episode.cutOff(when);
    case 'done':
      return isCurrent ? episode.doneAgo(when, to - at) : episode.done(when);
    case 'interrupted':
      return episode.interrupted(when);
    case 'working':
      return isCurrent && to - at < MINUTE ? episode.isWorking : episode.wasWorking(when);
  }
}

/** Stops that the session came back from. */
function describeSetbacks({ report: { episode } }: Words, { marks, stopped }: Episode, story: Story): string | null {
  const resumes = marks.filter(({ kind }) => kind === 'resumed');
  const resumed = resumes.at(-1);
  if (!resumed) return null;
  const when = { at: resumed.at, within: story.to - 1 };
  if (resumes.length > 1) return episode.resumedOften(resumes.length, stopped, when);
  const stop = marks.find(({ kind, at }) => kind !== 'resumed' && at <= resumed.at);
  if (!stop) return episode.resumed(when);
  return stop.kind === 'limited' ? episode.resumedFromLimit(stop.at, when) : episode.resumedFromError(stop.at, when);
}

export function describeEpisode(words: Words, episode: Episode, story: Story): string {
  const { worked, waitedForAnswers } = episode;
  const outcome = describeOutcome(words, episode, story);
  const waited = waitedForAnswers >= MINUTE ? words.report.episode.waited(waitedForAnswers) : null;
  const sentences = [
    worked >= MINUTE ? words.report.episode.worked(worked) : null,
    describeSetbacks(words, episode, story),
    ...(episode.outcome === 'asking' ? [outcome, waited] : [waited, outcome]),
  ];
  return words.report.episode.join(sentences.filter((sentence) => sentence !== null));
}
