import { join } from 'node:path';
import { type Finding, note } from '../../../core/doctor/finding.ts';
import { asText, isAtLeast } from '../../../core/json.ts';
import { REGISTRY_VERSION } from '../../../core/providers/claude/registry.ts';
import type { Problem, Source } from '../../../core/snapshot.ts';
import { GONE, type Live, NO_SIGNAL } from '../../../core/state/evidence.ts';
import type { Label } from '../../../core/state/session-reading.ts';
import type { TurnStatus } from '../../../core/state/turn.ts';
import { SECOND } from '../../../core/time.ts';
import { readFields, statOf } from '../../../system/files.ts';
import type { KnownSession, LiveChanges, LiveProbe } from '../provider.ts';
import { DesktopStore } from './desktop-store.ts';
import { type Registration, RegistryFiles } from './registry-files.ts';

function liveIn({ entry, liveness, isForeign }: Registration, turn: TurnStatus | null | undefined): Live {
  const { pid, status, statusSince, hasShells, dialogOpen, runningAt: startedAt } = entry;
  const reported: Live = { liveness, pid, status, statusSince, hasShells, dialogOpen, startedAt };
  if (liveness === 'alive') return reported;
  // A file that may have outlived its process speaks only for the turn that it was written in.
  const isCurrent = (statusSince ?? 0) >= (turn?.startedAt ?? turn?.activityDate ?? 0) - 2 * SECOND;
  if (!isCurrent) return { ...NO_SIGNAL, liveness };
  if (liveness === 'gone') return { ...GONE, status, statusSince };
  if (!isForeign) return reported;
  const isWaiting = (status === 'approval' || status === 'question') && !turn?.ending;
  return isWaiting ? { ...NO_SIGNAL, status, statusSince } : NO_SIGNAL;
}

/** What Claude Code's registry, its teams and Claude Desktop say about each session. */
export class ClaudeLive implements LiveProbe {
  readonly folders: [string];
  private readonly registry: RegistryFiles;
  private readonly desktop: DesktopStore | null;
  private readonly changed = new Set<string>();
  private readonly open = new Set<string>();
  private openIds: string[] = [];
  private readonly leads = new WeakMap<KnownSession, string>();

  constructor(private readonly source: Source) {
    const isRemote = source.host !== null;
    this.folders = [join(source.root, 'sessions')];
    this.registry = new RegistryFiles(this.folders[0], isRemote);
    this.desktop = isRemote ? null : new DesktopStore();
  }

  paths(): string[] {
    return [...this.folders, ...this.registry.livePaths()];
  }

  async refresh(changes: LiveChanges, known: ReadonlyMap<string, KnownSession>): Promise<string[]> {
    const { registry, open } = this;
    const wasComplete = registry.isComplete;
    await registry.refresh(changes);
    if (registry.isComplete !== wasComplete) for (const id of known.keys()) this.changed.add(id);
    const turned = [...registry.changed].filter((id) => open.has(id) !== this.isOpen(id));
    for (const id of turned) if (!open.delete(id)) open.add(id);
    if (turned.length > 0) this.openIds = [...open];
    for (const id of registry.changed) this.changed.add(id);
    registry.changed.clear();
    return this.openIds;
  }

  takeChanged(): string[] {
    const ids = [...this.changed];
    this.changed.clear();
    return ids;
  }

  async liveOf(sessions: KnownSession[]): Promise<Live[]> {
    const { registry } = this;
    return sessions.map((session) => {
      const { turn, facts } = session.reading ?? {};
      const found = registry.registrationOf(session.id);
      if (found) return liveIn(found, turn);
      if (facts?.team) return this.teammate(session, facts.team);
      const registers = !session.reading || isAtLeast(facts?.version ?? null, REGISTRY_VERSION);
      // No folder may mean that only the transcripts are shared, so it is trusted only where no state depends on it.
      const isAccountedFor = registry.isComplete || (registry.isAbsent && turn?.ending?.reason === 'limited');
      if (!isAccountedFor || !registers) return NO_SIGNAL;
      return turn && !turn.ending && this.wasStopped(session.id, turn) ? { ...GONE, status: 'idle' } : GONE;
    });
  }

  readLabels(since: number): void {
    this.desktop?.read(since);
  }

  labelOf(id: string): Label {
    const found = this.registry.registrationOf(id);
    const entry = found?.liveness === 'gone' ? undefined : found?.entry;
    const label = {
      workingTitle: entry?.title,
      cwd: entry?.cwd,
      surface: entry?.surface,
      ...this.desktop?.labelOf(id),
    };
    if (!this.source.sharedBy) return label;
    const traces = ['session-env', 'file-history'].map(
      (name) => statOf(join(this.source.root, name, id))?.mtimeMs ?? 0,
    );
    return { ...label, ranAt: Math.max(found?.entry.statusSince ?? 0, ...traces) };
  }

  problems(): Problem[] {
    const { failure } = this.registry;
    return failure ? [{ subject: this.folders[0], message: { code: 'cannot-read', cause: failure } }] : [];
  }

  async examine(): Promise<Finding[]> {
    const count = this.registry.sessionIds.filter((id) => this.registry.registrationOf(id)?.isForeign).length;
    return count > 0 ? [note({ code: 'sessions-elsewhere', count })] : [];
  }

  private isOpen(id: string): boolean {
    const found = this.registry.registrationOf(id);
    if (!found || found.liveness === 'gone' || found.isForeign) return false;
    return found.entry.isSession || (found.entry.status ?? 'idle') !== 'idle';
  }

  /** `claude stop` ends a background session in mid-turn, and only its job says that this was meant. */
  private wasStopped(id: string, turn: TurnStatus): boolean {
    const job = join(this.source.root, 'jobs', id.slice(0, 8), 'state.json');
    return (
      (statOf(job)?.mtimeMs ?? -1) >= (turn.startedAt ?? turn.activityDate) && readFields(job)?.state === 'stopped'
    );
  }

  /** A teammate in a pane of its own does not register. It is its lead's subagent, and can work while that one runs. */
  private teammate(session: KnownSession, team: string): Live {
    const config = join(this.source.root, 'teams', team, 'config.json');
    const parent = this.leads.get(session) ?? asText(readFields(config)?.leadSessionId) ?? '';
    if (parent) this.leads.set(session, parent);
    const mayWork = !session.reading?.turn?.ending && this.open.has(parent);
    return { ...(mayWork ? NO_SIGNAL : GONE), parent };
  }
}
