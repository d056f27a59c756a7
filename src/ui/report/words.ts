import { dayStart } from '../../core/report/period.ts';
import type { Activity, Day, Episode, Figures, Mark, Report, Spending, Story } from '../../core/report/report.ts';
import { sumOf } from '../../core/report/spending.ts';
import { plural } from '../../core/text.ts';
import { formatDuration, MINUTE, SECOND, timeOfDay } from '../../core/time.ts';

export const FIGURE_WORDS: Record<Activity, string> = {
  working: 'Agent time',
  waiting: 'Waiting for you',
  stopped: 'Lost to limits and errors',
};
/** In the order in which they are shown. */
export const FIGURES = Object.keys(FIGURE_WORDS) as Activity[];

export const ACTIVITY_WORDS: Record<Activity, string> = {
  working: 'Working',
  waiting: 'Waiting for you',
  stopped: 'Stopped',
};
export const MARK_WORDS: Record<Mark['kind'], string> = { limited: 'Usage limit', error: 'Error', resumed: 'Resumed' };

/** Always in hours, because "2 d" of agent time would read as two working days. */
export function formatHours(duration: number): string {
  if (duration > 0 && duration < MINUTE) return formatDuration(Math.max(duration, SECOND));
  const minutes = Math.round(duration / MINUTE);
  const hours = Math.floor(minutes / 60);
  return [hours > 0 && `${hours} h`, (hours === 0 || minutes % 60 > 0) && `${minutes % 60} min`]
    .filter(Boolean)
    .join(' ');
}

// `Intl` would add 20 ms to the command's start.
export function formatCount(count: number): string {
  const rounded = Number(count.toPrecision(3));
  const step = Math.min(4, Math.floor(Math.log10(Math.max(1, rounded)) / 3));
  return `${Number((rounded / 1000 ** step).toPrecision(3))}${['', 'K', 'M', 'B', 'T'][step]}`;
}

export const formatTokens = ({ tokens }: Spending): string => formatCount(sumOf(tokens));

/** A `+` says that some of the tokens have no price. */
export function formatCost({ cost, unpricedTokens }: Spending): string {
  if (cost === null) return 'unpriced';
  const dollars = cost > 0 && cost < 0.005 ? '<$0.01' : `$${cost.toFixed(2).replace(/\B(?=(\d{3})+\.)/g, ',')}`;
  return unpricedTokens > 0 ? `${dollars}+` : dollars;
}

export const describeUnpriced = ({ unpricedTokens }: Spending): string | null =>
  unpricedTokens > 0 ? `A + leaves out ${formatCount(unpricedTokens)} tokens of models with no known price.` : null;

export const describeTotal = (total: Spending): string =>
  `${formatTokens(total)} tokens · ${formatCost(total)}${total.cost === null ? '' : ' at API prices'}`;

export const describeFigures = (time: Figures): string =>
  FIGURES.map((kind) => `${ACTIVITY_WORDS[kind]} ${formatHours(time[kind])}`).join(', ');

export const wasBusy = ({ time, cost }: Day): boolean => FIGURES.some((kind) => time[kind] > 0) || cost !== 0;

export const wasQuiet = ({ days, lanes }: Report): boolean => !days.some(wasBusy) && !lanes?.length;

/** Such as `Sat Jan 2`. */
export const formatDay = (time: number): string => new Date(time).toDateString().slice(0, 10).replace(' 0', ' ');

/** A time of day, with its day where that is not the day of `within`. */
function clock(time: number, within: number): string {
  return dayStart(time) === dayStart(within) ? timeOfDay(time) : `${timeOfDay(time)} on ${formatDay(time)}`;
}

export function storyHeading({ kind, from, to }: Story): string {
  if (kind === 'day') return 'What happened';
  return kind === 'away'
    ? `Since you left at ${clock(from, to)}`
    : `While you were away, ${clock(from, to)} to ${timeOfDay(to)}`;
}

export function describeMark({ kind, at, resetsAt, detail }: Mark): string {
  const more = kind === 'limited' && resetsAt ? `resets ${clock(resetsAt, at)}` : detail;
  return [`${MARK_WORDS[kind]} at ${timeOfDay(at)}`, more].filter(Boolean).join(' · ');
}

function describeOutcome({ outcome, at, marks }: Episode, story: Story): string {
  const when = clock(at, story.to - 1);
  const since = story.isCurrent ? `, ${formatDuration(story.to - at)} ago` : '';
  const { resetsAt, detail } = marks.at(-1) ?? {};
  switch (outcome) {
    case 'limited': {
      const verb = (resetsAt ?? 0) > story.to ? 'resets' : 'lifted';
      return `hit a usage limit at ${when}${resetsAt ? `, which ${verb} at ${clock(resetsAt, story.to - 1)}` : ''}`;
    }
    case 'error':
      return `stopped on an error at ${when}${detail ? ` (${detail})` : ''}`;
    case 'asking':
      return `asked for your answer at ${when}${since}`;
    case 'cut-off':
      return `went quiet in mid-turn at ${when}`;
    case 'done':
      return `handed back to you at ${when}${since}`;
    case 'interrupted':
      return `was interrupted at ${when}`;
    case 'working':
      return story.isCurrent && story.to - at < MINUTE ? 'is still at work' : `was still at work at ${when}`;
  }
}

/** Stops that the session came back from. */
function describeSetbacks({ marks, stopped }: Episode, story: Story): string | null {
  const resumes = marks.filter(({ kind }) => kind === 'resumed');
  const resumed = resumes.at(-1);
  if (!resumed) return null;
  const stop = marks.find(({ kind, at }) => kind !== 'resumed' && at <= resumed.at);
  const again = `resumed at ${clock(resumed.at, story.to - 1)}`;
  if (resumes.length > 1) return `lost ${formatHours(stopped)} to ${plural(resumes.length, 'stop')}, last ${again}`;
  return stop
    ? `hit ${stop.kind === 'limited' ? 'a usage limit' : 'an error'} at ${clock(stop.at, story.to - 1)}, ${again}`
    : again;
}

/** One sentence, whose subject is the session. */
export function describeEpisode(episode: Episode, story: Story): string {
  const before = [
    episode.worked >= MINUTE && `worked ${formatHours(episode.worked)}`,
    describeSetbacks(episode, story),
  ].filter(Boolean);
  const sentence = [before.join(', '), describeOutcome(episode, story)].filter(Boolean).join(' and ');
  return `${sentence.charAt(0).toUpperCase()}${sentence.slice(1)}.`;
}
