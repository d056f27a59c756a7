import { join } from 'node:path';
import { asFields, asLine, asText, asTime, type Fields, isAtLeast } from '../../../core/json.ts';
import { surelyStartedAfter } from '../../../core/processes.ts';
import { commandPattern } from '../../../core/providers/pairing/commands.ts';
import type { Source } from '../../../core/snapshot.ts';
import { GONE, type Live, type Liveness, NO_SIGNAL } from '../../../core/state/evidence.ts';
import type { Label } from '../../../core/state/session-reading.ts';
import { SECOND } from '../../../core/time.ts';
import { namesIn, statOf } from '../../../system/files.ts';
import { isRunning, livenessOf, processes } from '../../../system/processes/processes.ts';
import { smallFiles } from '../jsonl/small-files.ts';
import { RunningClis } from '../pairing/running-clis.ts';
import type { KnownSession, LiveProbe } from '../provider.ts';
import { copilotLayout } from './layout.ts';
import type { CopilotReading } from './store.ts';

const COPILOT = commandPattern('copilot');
const HEADLESS = / (-p|--prompt)[ =]/;
const LOCK = /^inuse\.(\d+)\.lock$/;
/** Earlier releases may leave no lock. */
const LOCK_VERSION = '1.0.0';
/** The CLI notes that it has stopped working a moment after its answer. */
const WINDING_DOWN = 2 * SECOND;

interface Lock {
  pid: number;
  liveness: Liveness;
}

/** The lock that a process leaves in each session that it holds, and the list of the sessions open in terminals. */
export class CopilotLive implements Omit<LiveProbe, 'folders'> {
  private readonly listPath: string;
  private readonly listIn = smallFiles((text) => asFields(JSON.parse(text)));
  /** The YAML library is heavy, so it is loaded with the first session. */
  private workspaceIn: ((path: string) => Fields | null) | undefined;
  private readonly clis = new RunningClis((table) => table.filter(({ command }) => COPILOT.test(command)));
  /** By path and time. A process is identified once; after that it is enough to see that its pid is still there. */
  private readonly identified = new Map<string, Liveness>();
  /** Of the open sessions that are in no terminal's list. */
  private readonly headless = new Map<string, boolean>();
  private list: Fields = {};
  private readonly openIds = new Set<string>();

  constructor(private readonly source: Source) {
    this.listPath = join(source.root, 'open-sessions-state.json');
  }

  paths(): string[] {
    return [this.listPath];
  }

  async refresh(): Promise<string[]> {
    const before = this.list;
    this.list = this.listIn(this.listPath) ?? {};
    this.clis.dropEnded();
    // A killed CLI's entry stays in the list for good.
    for (const id of before !== this.list ? Object.keys(this.list) : []) {
      const isNews = asFields(before[id]).refreshedAt !== asFields(this.list[id]).refreshedAt;
      if (isNews && (await this.lockOf(id))?.liveness === 'alive') this.openIds.add(id);
    }
    return [...this.openIds];
  }

  async liveOf(sessions: KnownSession[], now: number): Promise<Live[]> {
    this.workspaceIn ??= smallFiles((await import('./workspace.ts')).parseWorkspace);
    const lives: Live[] = [];
    for (const { id, reading } of sessions) {
      const live = await this.liveOfOne(id, reading as CopilotReading | null, now);
      if (live.liveness !== 'alive') for (const open of [this.openIds, this.headless]) open.delete(id);
      else if (live.pid !== null && !(id in this.list) && !this.headless.has(id))
        this.headless.set(id, HEADLESS.test((await processes.list([live.pid]))?.[0]?.command ?? ''));
      lives.push(live);
    }
    return lives;
  }

  labelOf(id: string): Label {
    const { name, cwd } = this.workspaceIn?.(join(this.folderOf(id), 'workspace.yaml')) ?? {};
    return { title: asLine(name), cwd: asText(cwd), surface: this.headless.get(id) ? 'headless' : null };
  }

  private folderOf(id: string): string {
    return join(this.source.root, copilotLayout.folder, id);
  }

  private async liveOfOne(id: string, reading: CopilotReading | null, now: number): Promise<Live> {
    const { working, openedAt } = asFields(this.list[id]);
    const { turn, facts, modifiedAt } = reading ?? {};
    const lock = await this.lockOf(id);
    if (lock && lock.liveness !== 'gone') {
      const live = { ...NO_SIGNAL, ...lock, pid: lock.liveness === 'alive' ? lock.pid : null };
      if (!turn) return { ...live, status: 'idle' };
      if (!turn.isDone || working !== true) return live;
      if (now - turn.activityDate < WINDING_DOWN || reading?.subagents().length) return { ...live, status: 'busy' };
      // It has answered, and waits for a command that it left running.
      return { ...live, call: { id: turn.key, at: turn.activityDate, kind: 'tool', detail: '' } };
    }
    const reopenedAt = asTime(openedAt) ?? 0;
    if (turn && reopenedAt > (modifiedAt ?? Infinity)) {
      const live = await this.reopenedBy(id, reopenedAt);
      return live.liveness === 'gone' || turn.ending ? live : { ...live, status: 'abandoned' };
    }
    if (lock) return working === true ? { ...GONE, status: 'busy' } : GONE;
    return isAtLeast(facts?.version ?? LOCK_VERSION, LOCK_VERSION) ? GONE : NO_SIGNAL;
  }

  /** A session that is opened again gets no lock until its next prompt. */
  private async reopenedBy(id: string, at: number): Promise<Live> {
    if (this.source.host !== null) return NO_SIGNAL;
    if (this.clis.listedAt < at) await this.clis.list();
    const older = this.clis.all?.filter(({ startedAt }) => !surelyStartedAfter(startedAt, at));
    const named = older?.find(({ command }) => command.includes(id));
    if (named) return { ...NO_SIGNAL, liveness: 'alive', pid: named.pid };
    return older?.length === 0 ? GONE : NO_SIGNAL;
  }

  /** A killed process leaves its lock behind, so a session can have several. */
  private async lockOf(id: string): Promise<Lock | undefined> {
    const folder = this.folderOf(id);
    const locks: Lock[] = [];
    for (const name of namesIn(folder) ?? []) {
      const pid = Number(LOCK.exec(name)?.[1]);
      if (pid > 0) locks.push({ pid, liveness: await this.livenessOf(pid, join(folder, name)) });
    }
    const having = (wanted: Liveness): Lock | undefined => locks.find(({ liveness }) => liveness === wanted);
    return having('alive') ?? having('unknown') ?? locks[0];
  }

  private async livenessOf(pid: number, path: string): Promise<Liveness> {
    if (this.source.host !== null) return 'unknown';
    const runningAt = statOf(path)?.mtimeMs ?? null;
    const key = `${path} ${runningAt}`;
    if (!isRunning(pid)) {
      this.identified.delete(key);
      return 'gone';
    }
    const liveness = this.identified.get(key) ?? (await livenessOf([{ pid, startTicks: null, runningAt }]))[0];
    this.identified.set(key, liveness ?? 'unknown');
    return liveness ?? 'unknown';
  }
}
