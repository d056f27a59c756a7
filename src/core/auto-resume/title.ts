import { plainLine } from '../text.ts';
import type { Run } from './trigger.ts';

/** Agents cut a long prompt at different lengths, but none shorter than this. */
const OPENING_LENGTH = 40;

export const openingOf = (text: string): string => plainLine(text).slice(0, OPENING_LENGTH);

export type TitledRun = Pick<Run, 'uid' | 'title' | 'opening'>;

/** A session with no title of its own goes by its latest prompt. Where that was a run's, it keeps the name that it had. */
export function titleBeforeRuns(uid: string, title: string, runs: TitledRun[]): string {
  const own = runs.filter((run) => run.uid === uid);
  const isOurs = (text: string): boolean => own.some(({ opening }) => opening === openingOf(text));
  return isOurs(title) ? (own.findLast((run) => !isOurs(run.title))?.title ?? title) : title;
}
