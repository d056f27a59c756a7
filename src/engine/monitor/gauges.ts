import { Pace } from '../../core/alerts/pace.ts';
import type { UsageWindow } from '../../core/snapshot.ts';
import { gaugesOf, type NotedContext, type NotedUsage, type UsageReport } from '../../core/usage.ts';
import { notedUsage } from '../store/usage-file.ts';

const reportOf = ({ minutes, usedPercent, resetsAt, at }: UsageWindow): UsageReport => ({
  windows: [{ minutes, usedPercent, resetsAt: Date.parse(resetsAt) }],
  at: Date.parse(at),
});

/** The newest figure for each usage window of one source. */
export class Gauges {
  private noted: NotedUsage = { windows: [], at: 0 };
  private gauges: UsageWindow[] = [];
  private readonly paces = new Map<string, Pace>();

  constructor(private readonly sourceId: string) {}

  current(): UsageWindow[] {
    return this.gauges;
  }

  contextOf(id: string): NotedContext | undefined {
    return this.noted.contexts?.[id];
  }

  add(report: UsageReport): void {
    this.show([report, ...this.gauges.map(reportOf)]);
  }

  /** Takes in what `agent-island statusline` has noted. */
  async readNoted(): Promise<void> {
    this.noted = await notedUsage(this.sourceId);
    this.add(this.noted);
  }

  reset(reports: UsageReport[]): void {
    this.show([this.noted, ...reports]);
  }

  private show(reports: UsageReport[]): void {
    this.gauges = gaugesOf(reports).map((usage) => {
      const pace = this.paces.get(usage.window) ?? new Pace();
      this.paces.set(usage.window, pace);
      return pace.addTo(usage);
    });
  }
}
