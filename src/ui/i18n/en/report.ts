import type { ReportMessages } from '../../../core/messages/report.ts';
import type { Format, Sentences } from '../format.ts';

/** `within` is a moment of the day that the reader has in mind: a time on any other day also names its day. */
interface When {
  at: number;
  within: number;
}

export default ({ clock, count, day, dollars, duration, hours, number, roughly, timeOfDay }: Format) => ({
  messages: {
    'report-failed': () => 'The report could not be made',
  } satisfies Sentences<ReportMessages>,

  windowTitle: 'Agent Island Today',
  today: 'Today',
  yesterday: 'Yesterday',
  lastDays: (days: number) => count(days, { other: 'Last # days' }),
  dates: (from: number, to: number, now: number) => `${day(from, now)} to ${day(to, now)}`,
  earlier: 'Earlier',
  later: 'Later',
  period: 'Period',
  periodOf: (days: number) => count(days, { one: 'Day', other: '# days' }),
  reading: 'Reading transcripts',
  readingOnce: 'Reading transcripts. Next time, only what is new is read.',
  nothingToday: 'Nothing has run today',
  nothingThen: 'Nothing ran',
  whatAppears: 'Your agents’ sessions appear here, with the time that they worked, waited and lost.',
  showAll: (items: number) => `Show all ${number(items)}`,
  showFewer: 'Show fewer',
  untitled: 'Untitled session',

  figures: { working: 'Agent time', waiting: 'Waiting for you', stopped: 'Lost to limits and errors' },
  meanings: {
    working: 'Time on the clock in which at least one agent worked.',
    waiting: 'The time that each session waited for you, added up.',
    stopped: 'The time that each session was stopped by a limit or an error, added up.',
  },
  mayHoldApprovals: 'Can include waits for approval',
  overAllSessions: (time: number) => `${hours(time)} over all sessions`,
  withNothingAtWork: (time: number) => `${hours(time)} on the clock, with no agent at work`,
  /** They stand after large numbers. */
  units: { day: 'days', hour: 'hr', minute: 'min', second: 'sec' },

  timeline: 'Timeline',
  activities: { working: 'Working', waiting: 'Waiting for you', stopped: 'Stopped' },
  times: (time: { working: number; waiting: number; stopped: number }) =>
    `Working ${hours(time.working)}, waiting for you ${hours(time.waiting)}, stopped ${hours(time.stopped)}`,
  stretch: {
    working: (from: number, to: number) => `Working, ${timeOfDay(from)} to ${timeOfDay(to)} (${hours(to - from)})`,
    waiting: (from: number, to: number) =>
      `Waiting for you, ${timeOfDay(from)} to ${timeOfDay(to)} (${hours(to - from)})`,
    stopped: (from: number, to: number) => `Stopped, ${timeOfDay(from)} to ${timeOfDay(to)} (${hours(to - from)})`,
  },
  marks: { limited: 'Usage limit', error: 'Error', resumed: 'Resumed' },
  markAt: {
    limited: (at: number) => `Usage limit at ${timeOfDay(at)}`,
    error: (at: number) => `Error at ${timeOfDay(at)}`,
    resumed: (at: number) => `Resumed at ${timeOfDay(at)}`,
  },
  limitUntil: (at: number, resetsAt: number) => `Usage limit at ${timeOfDay(at)} · resets ${clock(resetsAt, at)}`,

  whatHappened: 'What happened',
  sinceYouLeft: (from: number, now: number) => `Since you left at ${clock(from, now)}`,
  whileAway: (from: number, to: number) => `While you were away, ${clock(from, to)} to ${timeOfDay(to)}`,
  /** What one session did, a sentence at a time. */
  episode: {
    join: (sentences: string[]) => sentences.join(' '),
    worked: (time: number) => `Worked ${hours(time)}.`,
    waited: (time: number) => `It waited ${hours(time)} for your answer.`,
    resumed: ({ at, within }: When) => `It resumed at ${clock(at, within)}.`,
    resumedFromLimit: (stop: number, { at, within }: When) =>
      `It hit a usage limit at ${clock(stop, within)} and resumed at ${clock(at, within)}.`,
    resumedFromError: (stop: number, { at, within }: When) =>
      `It hit an error at ${clock(stop, within)} and resumed at ${clock(at, within)}.`,
    resumedOften: (stops: number, lost: number, { at, within }: When) =>
      count(stops, { other: `It lost ${hours(lost)} to # stops, and last resumed at ${clock(at, within)}.` }),
    limited: ({ at, within }: When) => `It hit a usage limit at ${clock(at, within)}.`,
    limitedUntil: ({ at, within }: When, resetsAt: number) =>
      `It hit a usage limit at ${clock(at, within)}, which resets at ${clock(resetsAt, within)}.`,
    limitLifted: ({ at, within }: When, resetsAt: number) =>
      `It hit a usage limit at ${clock(at, within)}, which lifted at ${clock(resetsAt, within)}.`,
    failed: ({ at, within }: When) => `It stopped on an error at ${clock(at, within)}.`,
    failedWith: ({ at, within }: When, cause: string) => `It stopped on an error at ${clock(at, within)} (${cause}).`,
    asked: ({ at, within }: When) => `It asked for your answer at ${clock(at, within)}.`,
    askedAgo: ({ at, within }: When, ago: number) =>
      `It asked for your answer at ${clock(at, within)}, ${duration(ago)} ago.`,
    cutOff: ({ at, within }: When) => `It went quiet in mid-turn at ${clock(at, within)}.`,
    crashed: ({ at, within }: When) => `Its CLI ended in mid-turn, after its last output at ${clock(at, within)}.`,
    done: ({ at, within }: When) => `It handed back to you at ${clock(at, within)}.`,
    doneAgo: ({ at, within }: When, ago: number) =>
      `It handed back to you at ${clock(at, within)}, ${duration(ago)} ago.`,
    interrupted: ({ at, within }: When) => `It was interrupted at ${clock(at, within)}.`,
    isWorking: 'It is still at work.',
    wasWorking: ({ at, within }: When) => `It was still at work at ${clock(at, within)}.`,
  },

  groupBy: 'Group tokens by',
  groupings: { model: 'Model', project: 'Project', session: 'Session', day: 'Day' },
  columns: { input: 'Input', output: 'Output', cacheWrite: 'Cache write', cacheRead: 'Cache read' },
  price: 'API price',
  noFolder: 'No folder',
  unpriced: 'unpriced',
  underACent: () => `<${dollars(0.01)}`,
  total: (tokens: number, cost: string) => `${roughly(tokens)} tokens · ${cost} at API prices`,
  unpricedTotal: (tokens: number) => `${roughly(tokens)} tokens · unpriced`,
  notABill: 'What these tokens would cost at API prices, not your bill.',
  leftOut: (tokens: number) =>
    `The price leaves out ${roughly(tokens)} tokens of models with no known rate. You can give one in the settings.`,
});
