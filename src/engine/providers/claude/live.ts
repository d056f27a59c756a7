import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Finding, note } from '../../../core/finding.ts';
import { isAtLeast } from '../../../core/json.ts';
import { causeOf, type Message } from '../../../core/messages/message.ts';
import {
  isForeign,
  REGISTRY_VERSION,
  type RegistryEntry,
  registryEntryOf,
} from '../../../core/providers/claude/registry.ts';
import type { Problem, Source } from '../../../core/snapshot.ts';
import { GONE, type Live, type Liveness, NO_SIGNAL } from '../../../core/state/evidence.ts';
import type { Label } from '../../../core/state/session-reading.ts';
import { plural } from '../../../core/text.ts';
import { SECOND } from '../../../core/time.ts';
import { isMissing, readFields, signatureOf, statOf } from '../../../system/files.ts';
import { pidDomain } from '../../../system/processes/proc.ts';
import { isRunning, livenessOf } from '../../../system/processes/processes.ts';
import type { KnownSession, LiveChanges, LiveProbe } from '../provider.ts';
import { DesktopStore } from './desktop-store.ts';

/** The `.key` files beside these are private to the CLI. */
const ENTRY_NAME = /^\d+\.json$/;
const RANK: Record<Liveness, number> = { alive: 2, unknown: 1, gone: 0 };

interface Registration {
  signature: string;
  entry: RegistryEntry | null;
  /** Null until it has been looked up. */
  liveness: Liveness | null;
}

/** Claude Code's registry: a file for each running CLI, which says what that CLI is doing. */
export class ClaudeLive implements LiveProbe {
  readonly folders: [string];
  private readonly isRemote: boolean;
  private readonly domain = pidDomain();
  private readonly desktop: DesktopStore | null;
  private files = new Map<string, Registration>();
  private sessions = new Map<string, { entry: RegistryEntry; liveness: Liveness }>();
  /** Every running CLI is accounted for, so a session with no entry is closed. */
  private isComplete = false;
  private isAbsent = false;
  private failure: Message | null = null;

  constructor({ root, host }: Source) {
    this.folders = [join(root, 'sessions')];
    this.isRemote = host !== null;
    this.desktop = this.isRemote ? null : new DesktopStore();
  }

  paths(): string[] {
    return [...this.folders, ...[...this.files].flatMap(([path, { liveness }]) => (liveness === 'gone' ? [] : path))];
  }

  async refresh({ paths, recheck }: LiveChanges): Promise<string[]> {
    if (paths?.length !== 0) this.readEntries();
    await this.checkProcesses(recheck);
    this.sessions = new Map();
    for (const { entry, liveness } of this.files.values()) {
      if (!entry || !liveness) continue;
      // A killed CLI leaves its file behind, so one session can have several.
      const rival = this.sessions.get(entry.sessionId);
      const order = rival
        ? RANK[liveness] - RANK[rival.liveness] || (entry.statusSince ?? 0) - (rival.entry.statusSince ?? 0)
        : 1;
      if (order > 0) this.sessions.set(entry.sessionId, { entry, liveness });
    }
    return [...this.sessions]
      .filter(([, { entry, liveness }]) => liveness !== 'gone' && !this.isForeign(entry))
      .filter(([, { entry }]) => entry.isInteractive || (entry.status ?? 'idle') !== 'idle')
      .map(([id]) => id);
  }

  async liveOf(sessions: KnownSession[]): Promise<Live[]> {
    return sessions.map(({ id, reading }) => {
      const { turn, facts } = reading ?? {};
      const found = this.sessions.get(id);
      const registers = !reading || isAtLeast(facts?.version ?? null, REGISTRY_VERSION);
      // No folder may mean that only the transcripts are shared, so it is trusted only where no state depends on it.
      const isAccountedFor = this.isComplete || (this.isAbsent && turn?.ending?.reason === 'limited');
      if (!found) return isAccountedFor && registers ? GONE : NO_SIGNAL;
      const { entry, liveness } = found;
      const { pid, status, statusSince } = entry;
      if (liveness === 'alive') return { liveness, pid, status, statusSince };
      // A file that may have outlived its process speaks only for the turn that it was written in.
      const isCurrent = (statusSince ?? 0) >= (turn?.startedAt ?? turn?.activityDate ?? 0) - 2 * SECOND;
      if (!isCurrent) return { ...NO_SIGNAL, liveness };
      if (liveness === 'gone') return { ...GONE, status, statusSince };
      if (!this.isForeign(entry)) return { liveness, pid, status, statusSince };
      const isWaiting = (status === 'approval' || status === 'question') && !turn?.ending;
      return isWaiting ? { ...NO_SIGNAL, status, statusSince } : NO_SIGNAL;
    });
  }

  readLabels(since: number): void {
    this.desktop?.read(since);
  }

  labelOf(id: string): Label {
    const found = this.sessions.get(id);
    const entry = found?.liveness === 'gone' ? undefined : found?.entry;
    return { workingTitle: entry?.title, cwd: entry?.cwd, surface: entry?.surface, ...this.desktop?.labelOf(id) };
  }

  problems(): Problem[] {
    return this.failure ? [{ subject: this.folders[0], message: { code: 'cannot-read', cause: this.failure } }] : [];
  }

  async examine(): Promise<Finding[]> {
    const foreign = [...this.sessions.values()].filter(({ entry }) => this.isForeign(entry));
    const advice = 'Their processes cannot be seen from here, so a crash shows as silence.';
    return foreign.length > 0
      ? [note(`${plural(foreign.length, 'session')} in a container or on another machine`, advice)]
      : [];
  }

  private isForeign(entry: RegistryEntry): boolean {
    return this.isRemote || isForeign(entry, this.domain);
  }

  private readEntries(): void {
    const known = this.files;
    this.files = new Map();
    this.failure = null;
    let names: string[] | null = null;
    try {
      names = readdirSync(this.folders[0]).filter((name) => ENTRY_NAME.test(name));
    } catch (error) {
      if (!isMissing(error)) this.failure = causeOf(error);
    }
    this.isComplete = names !== null;
    this.isAbsent = names === null && this.failure === null;
    for (const name of names ?? []) {
      const path = join(this.folders[0], name);
      const before = known.get(path);
      const signature = signatureOf(statOf(path));
      if (!signature) continue;
      // A file that is caught half-written keeps its last meaning.
      const entry =
        signature === before?.signature
          ? before.entry
          : (registryEntryOf(readFields(path) ?? {}) ?? before?.entry ?? null);
      const isSameProcess =
        entry?.runningAt === before?.entry?.runningAt && entry?.startTicks === before?.entry?.startTicks;
      this.files.set(path, { signature, entry, liveness: isSameProcess ? (before?.liveness ?? null) : null });
      if (!entry && (this.isRemote || isRunning(Number.parseInt(name, 10)))) this.isComplete = false;
    }
  }

  /** A process is identified once. After that it is enough to see that its pid is still there. */
  private async checkProcesses(recheck: boolean): Promise<void> {
    const unchecked: [Registration, RegistryEntry][] = [];
    for (const file of this.files.values()) {
      if (!file.entry) continue;
      if (this.isForeign(file.entry)) file.liveness = 'unknown';
      else if (file.liveness === null) unchecked.push([file, file.entry]);
      else if (recheck && file.liveness !== 'gone' && !isRunning(file.entry.pid)) file.liveness = 'gone';
    }
    const found = await livenessOf(unchecked.map(([, entry]) => entry));
    for (const [index, [file]] of unchecked.entries()) file.liveness = found[index] ?? 'unknown';
  }
}
