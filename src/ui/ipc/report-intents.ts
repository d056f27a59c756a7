import * as z from 'zod/mini';
import { MAX_DAYS } from '../../core/report/period.ts';
import type { Report } from '../../core/report/report.ts';

const days = (least: number): z.ZodMiniInt => z.int().check(z.minimum(least), z.maximum(MAX_DAYS));

export const REPORT_INTENTS = [
  /** `days` days, of which the last was `daysAgo` days ago. */
  z.object({ type: z.literal('report'), daysAgo: days(0), days: days(1) }),
  z.object({ type: z.literal('report-progress') }),
] as const;

export interface ReportResults {
  report: Report;
  /** From 0 to 1. */
  'report-progress': number;
}
