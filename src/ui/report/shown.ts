import { sumOf } from '../../core/report/reader.ts';
import type { Activity, Day, Report } from '../../core/report/report.ts';

/** In the order in which they are shown. */
export const FIGURES: Activity[] = ['working', 'waiting', 'stopped'];

export const wasBusy = ({ stretches, tokens }: Day): boolean => stretches.length > 0 || sumOf(tokens) > 0;

export const wasQuiet = ({ days, lanes }: Report): boolean => !days.some(wasBusy) && !lanes?.length;
