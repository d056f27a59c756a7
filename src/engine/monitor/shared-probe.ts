import type { Finding } from '../../core/doctor/finding.ts';
import { type Problem, type Source, sourceAt } from '../../core/snapshot.ts';
import { type Live, NO_SIGNAL } from '../../core/state/evidence.ts';
import type { Label } from '../../core/state/session-reading.ts';
import type { KnownSession, LiveChanges, LiveProbe, Provider } from '../providers/provider.ts';

/** How much a home's signals say about a session. A home that has never run anything can only say "unknown". */
function weightOf({ liveness, pid, status }: Live): number {
  if (liveness === 'alive') return (status ?? 'idle') === 'idle' ? 4 : 5;
  return pid !== null ? 3 : status !== null ? 2 : liveness === 'gone' ? 1 : 0;
}

const indexOfMost = (values: number[]): number => values.indexOf(Math.max(...values));

/**
 * The signals of all the homes that share one folder of sessions. Each of their monitors reads them all, and so
 * comes to the same answer about whose session it is: the home that runs it, else the last that did, else the first.
 */
class SharedProbe implements LiveProbe {
  readonly folders: string[];
  private readonly lastRunBy = new Map<string, number>();

  constructor(
    private readonly probes: LiveProbe[],
    private readonly own: number,
  ) {
    this.folders = probes.flatMap(({ folders }) => folders);
  }

  paths(): string[] {
    return this.probes.flatMap((probe) => probe.paths());
  }

  async refresh(changes: LiveChanges, known: ReadonlyMap<string, KnownSession>): Promise<string[]> {
    for (const id of this.lastRunBy.keys()) if (!known.has(id)) this.lastRunBy.delete(id);
    const open = await Promise.all(this.probes.map((probe) => probe.refresh(changes, known)));
    for (const probe of this.probes) probe.takeChanged?.();
    return open.flat();
  }

  async liveOf(sessions: KnownSession[], now: number, known: ReadonlyMap<string, KnownSession>): Promise<Live[]> {
    const answers = await Promise.all(this.probes.map((probe) => probe.liveOf(sessions, now, known)));
    return sessions.map(({ id }, index) => {
      const lives = answers.map((own) => own[index] ?? NO_SIGNAL);
      const home = indexOfMost(lives.map(weightOf));
      const live = lives[home] ?? NO_SIGNAL;
      if (live.liveness === 'alive') this.lastRunBy.set(id, home);
      return live;
    });
  }

  readLabels(since: number): void {
    for (const probe of this.probes) probe.readLabels?.(since);
  }

  labelOf(id: string): Label {
    const labels = this.probes.map((probe) => probe.labelOf?.(id) ?? {});
    const home = this.lastRunBy.get(id) ?? indexOfMost(labels.map(({ ranAt }) => ranAt ?? 0));
    return { ...labels[home], isElsewhere: home !== this.own };
  }

  problems(): Problem[] {
    return this.probes[this.own]?.problems?.() ?? [];
  }

  async examine(): Promise<Finding[]> {
    return this.probes[this.own]?.examine?.() ?? [];
  }

  close(): void {
    for (const probe of this.probes) probe.close?.();
  }
}

export function openProbe(provider: Provider, source: Source, changed: () => void): LiveProbe | undefined {
  const { sharedBy } = source;
  if (!sharedBy || !provider.openLive) return provider.openLive?.(source, changed);
  const probes = sharedBy.flatMap(
    (root) => provider.openLive?.({ ...sourceAt(provider.id, root), sharedBy }, changed) ?? [],
  );
  return new SharedProbe(probes, sharedBy.indexOf(source.root));
}
