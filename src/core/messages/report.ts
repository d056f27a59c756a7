import type { Plain } from './message.ts';

export interface ReportMessages {
  'report-failed': Plain;
}
