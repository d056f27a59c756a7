import type { UsageWindow } from '../../core/snapshot.ts';
import { gaugesOf, type UsageReport } from '../../core/usage.ts';
import { notedUsage } from '../store/usage-file.ts';

const reportOf = ({ minutes, usedPercent, resetsAt, at }: UsageWindow): UsageReport => ({
  windows: [{ minutes, usedPercent, resetsAt: Date.parse(resetsAt) }],
  at: Date.parse(at),
});

/** The newest figure for each usage window of one source. */
export class Gauges {
  private noted: UsageReport = { windows: [], at: 0 };
  private gauges: UsageWindow[] = [];

  constructor(private readonly sourceId: string) {}

  current(): UsageWindow[] {
    return this.gauges;
  }

  add(report: UsageReport): void {
    this.gauges = gaugesOf([report, ...this.gauges.map(reportOf)]);
  }

  /** Takes in what `agent-island statusline` has noted. */
  async readNoted(): Promise<void> {
    this.noted = await notedUsage(this.sourceId);
    this.add(this.noted);
  }

  reset(reports: UsageReport[]): void {
    this.gauges = gaugesOf([this.noted, ...reports]);
  }
}
