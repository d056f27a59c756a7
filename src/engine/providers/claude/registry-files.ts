import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { causeOf, type Message } from '../../../core/messages/message.ts';
import { isForeign, type RegistryEntry, registryEntryOf } from '../../../core/providers/claude/registry.ts';
import type { Liveness } from '../../../core/state/evidence.ts';
import { isMissing, readFields, signatureOf, statOf } from '../../../system/files.ts';
import { exists } from '../../../system/processes/probe.ts';
import { pidDomain } from '../../../system/processes/proc.ts';
import { isRunning, livenessOf } from '../../../system/processes/processes.ts';
import type { LiveChanges } from '../provider.ts';

/** The `.key` files beside these are private to the CLI. */
const ENTRY_NAME = /^\d+\.json$/;

export interface Registration {
  entry: RegistryEntry;
  liveness: Liveness;
  /** Its pid is of another machine or a container. */
  isForeign: boolean;
}

/** A CLI that asks outranks one at work, and that one a CLI at rest. */
function rankOf({ entry: { status }, liveness }: Registration): number {
  if (liveness !== 'alive') return liveness === 'unknown' ? 1 : 0;
  return status === 'approval' || status === 'question' ? 4 : status === 'busy' ? 3 : 2;
}

/** Claude Code's registry: a file for each running CLI, which says what that CLI is doing. */
export class RegistryFiles {
  /** The sessions whose files or processes have changed. The reader empties it. */
  readonly changed = new Set<string>();
  failure: Message | null = null;
  isAbsent = false;
  private readonly domain = pidDomain();
  private readonly signatures = new Map<string, string>();
  private readonly files = new Map<string, Registration>();
  private readonly bySession = new Map<string, Set<Registration>>();
  /** Files of running CLIs that could not be read. */
  private readonly unreadable = new Set<string>();
  private readonly unidentified = new Set<Registration>();

  constructor(
    readonly folder: string,
    private readonly isRemote: boolean,
  ) {}

  /** Every running CLI is accounted for, so a session with no entry is closed. */
  get isComplete(): boolean {
    return !this.isAbsent && this.failure === null && this.unreadable.size === 0;
  }

  get sessionIds(): string[] {
    return [...this.bySession.keys()];
  }

  livePaths(): string[] {
    return [...this.signatures.keys()].filter((path) => this.files.get(path)?.liveness !== 'gone');
  }

  /** A session can be open in two terminals, and a killed CLI leaves its file behind. */
  registrationOf(id: string): Registration | undefined {
    return [...(this.bySession.get(id) ?? [])]
      .filter(({ entry }) => !entry.isParked)
      .sort((a, b) => rankOf(b) - rankOf(a) || (b.entry.statusSince ?? 0) - (a.entry.statusSince ?? 0))[0];
  }

  async refresh({ paths, recheck }: LiveChanges): Promise<void> {
    const isWhole = paths === null || paths.includes(this.folder) || (paths.length > 0 && !this.isComplete);
    const named = (paths ?? []).filter((path) => dirname(path) === this.folder && ENTRY_NAME.test(basename(path)));
    // Two writes in one instant can leave a file with the same size and time.
    for (const path of named) this.signatures.set(path, '');
    for (const path of new Set(isWhole ? [...this.signatures.keys(), ...this.list()] : named)) this.read(path);
    if (recheck) this.checkProcesses(paths === null);
    if (this.unidentified.size > 0) await this.identify();
  }

  private list(): string[] {
    try {
      const names = readdirSync(this.folder).filter((name) => ENTRY_NAME.test(name));
      [this.isAbsent, this.failure] = [false, null];
      return names.map((name) => join(this.folder, name));
    } catch (error) {
      this.isAbsent = isMissing(error);
      this.failure = this.isAbsent ? null : causeOf(error);
      return [];
    }
  }

  private read(path: string): void {
    const signature = signatureOf(statOf(path));
    if (signature && signature === this.signatures.get(path) && !this.unreadable.has(path)) return;
    this.unreadable.delete(path);
    if (!signature) {
      this.signatures.delete(path);
      return this.remove(path);
    }
    this.signatures.set(path, signature);
    const entry = registryEntryOf(readFields(path) ?? {});
    if (entry) this.add(path, entry);
    // A file that is caught half-written keeps its last meaning.
    else if (!this.files.has(path) && (this.isRemote || isRunning(Number.parseInt(basename(path), 10))))
      this.unreadable.add(path);
  }

  private add(path: string, entry: RegistryEntry): void {
    const before = this.files.get(path);
    const isKnown =
      before?.entry.pid === entry.pid &&
      before.entry.runningAt === entry.runningAt &&
      before.entry.startTicks === entry.startTicks;
    const file: Registration = {
      entry,
      liveness: isKnown ? before.liveness : 'unknown',
      isForeign: this.isRemote || isForeign(entry, this.domain),
    };
    this.remove(path);
    this.files.set(path, file);
    this.bySession.set(entry.sessionId, (this.bySession.get(entry.sessionId) ?? new Set()).add(file));
    this.changed.add(entry.sessionId);
    if (!isKnown && !file.isForeign) this.unidentified.add(file);
  }

  private remove(path: string): void {
    const file = this.files.get(path);
    if (!file) return;
    const { sessionId } = file.entry;
    const own = this.bySession.get(sessionId);
    if (own?.delete(file) && own.size === 0) this.bySession.delete(sessionId);
    this.files.delete(path);
    this.changed.add(sessionId);
  }

  /** A process is identified once. After that it is enough to see that its pid is still there. */
  private checkProcesses(isThorough: boolean): void {
    const runs = isThorough ? isRunning : exists;
    for (const file of this.files.values()) {
      if (file.isForeign || file.liveness === 'gone') continue;
      if (!runs(file.entry.pid)) this.setLiveness(file, 'gone');
      else if (isThorough && file.liveness === 'unknown') this.unidentified.add(file);
    }
  }

  private async identify(): Promise<void> {
    const files = [...this.unidentified];
    this.unidentified.clear();
    const found = await livenessOf(files.map(({ entry }) => entry));
    for (const [index, file] of files.entries()) this.setLiveness(file, found[index] ?? 'unknown');
  }

  private setLiveness(file: Registration, liveness: Liveness): void {
    file.liveness = liveness;
    this.changed.add(file.entry.sessionId);
  }
}
