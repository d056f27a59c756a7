import type { Message } from '../../core/messages/message.ts';
import type { ProviderId } from '../../core/snapshot.ts';

/** How the parts of a sentence are written in one locale. Times are epoch milliseconds, and so are durations. */
export interface LocaleFormat {
  timeOfDay(time: number): string;
  /** Such as `Sat, Jan 2`, with the year where it is not that of `now`. */
  day(time: number, now: number): string;
  weekday(time: number): string;
  /** The time of day, which also names its day where that is not the day of `now`. */
  clock(time: number, now: number): string;
  /** In its one or two largest units. */
  duration(duration: number): string;
  /** In hours and minutes, however long. */
  hours(duration: number): string;
  number(value: number): string;
  /** To three digits, such as `1.25M`. */
  roughly(value: number): string;
  percent(value: number): string;
  dollars(value: number): string;
  /** Picks the form for a count. A `#` in it stands for the count. */
  count(count: number, forms: Partial<Record<Intl.LDMLPluralRule, string>> & { other: string }): string;
  list(items: string[]): string;
}

/** What a catalogue writes its sentences with. */
export interface Format extends LocaleFormat {
  providerName(id: ProviderId): string;
  say(message: Message | string): string;
}

/** A sentence for each code. */
export type Sentences<Codes> = { [Code in keyof Codes]: (parameters: Codes[Code]) => string };
