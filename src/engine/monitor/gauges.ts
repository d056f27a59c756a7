import type { UsageWindow } from '../../core/snapshot.ts';
import { gaugesOf, type UsageReport } from '../../core/usage.ts';
import { notedUsage } from '../store/usage-file.ts';

const reportOf = ({ minutes, usedPercent, resetsAt, at }: UsageWindow): UsageReport => ({
  windows: [{ minutes, usedPercent, resetsAt: Date.parse(resetsAt) }],
  at: Date.parse(at),
});

/** The newest figure for each usage window of one source. */
export class Gauges {
  private gauges: UsageWindow[] = [];

  constructor(private readonly sourceId: string) {}

  current(): UsageWindow[] {
    return this.gauges;
  }

  add(report: UsageReport): void {
    this.gauges = gaugesOf([report, ...this.gauges.map(reportOf)]);
  }

  /** Takes in what `agent-island statusline` has noted. */
  readNoted(): void {
    this.add(notedUsage(this.sourceId));
  }

  reset(reports: UsageReport[]): void {
    this.gauges = gaugesOf(reports);
    this.readNoted();
  }
}
