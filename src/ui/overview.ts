import { runsOutAt } from '../core/alerts/pace.ts';
import type { Counts, TrayState } from '../core/alerts/tray-state.ts';
import type { UsageWindow } from '../core/snapshot.ts';
import { DAY, MINUTE } from '../core/time.ts';
import type { Words } from './i18n/words.ts';

const SUMMED = ['needYou', 'failedRuns', 'working', 'willResume', 'disconnected'] as const;

/** As "2 need you · 1 working". */
export const summarize = ({ app }: Words, counts: Counts): string =>
  SUMMED.flatMap((kind) => (counts[kind] > 0 ? app.counts[kind](counts[kind]) : [])).join(' · ') || app.idle;

/** A line for each agent in use. */
export const summarizeAll = (words: Words, { indicators }: TrayState): string =>
  indicators
    .map(({ provider, counts }) => words.app.summaryOf(words.providerName(provider), summarize(words, counts)))
    .join('\n');

export interface Gauge {
  name: string;
  /** Null once the window has reset, since the figure then says nothing. */
  percent: number | null;
  reset: string;
  /** When it will be spent at the present pace, if that is before its reset. */
  runsOutAt: number | null;
  level: 'low' | 'high' | 'full';
}

function describeReset({ app: { usage } }: Words, reset: number, now: number): string {
  if (reset <= now) return usage.hasReset;
  return reset - now < DAY ? usage.resetsAt(reset, now) : usage.resetsIn(reset - now);
}

export function gaugeOf(words: Words, usage: UsageWindow, now: number): Gauge {
  const names: Record<string, string> = { 'five-hour': words.app.usage.fiveHours, weekly: words.app.usage.week };
  const reset = Date.parse(usage.resetsAt);
  const percent = reset > now ? Math.floor(Math.min(100, Math.max(0, usage.usedPercent))) : null;
  return {
    name: names[usage.window] ?? words.duration(usage.minutes * MINUTE),
    percent,
    reset: describeReset(words, reset, now),
    runsOutAt: runsOutAt(usage, now),
    level: percent === 100 ? 'full' : (percent ?? 0) >= 80 ? 'high' : 'low',
  };
}

/** The age of the oldest figure. */
export function describeUsageAge({ app }: Words, usage: UsageWindow[], now: number): string {
  const age = now - Math.min(...usage.map((window) => Date.parse(window.at)));
  return age < MINUTE ? app.usage.justNow : app.usage.ago(age);
}
