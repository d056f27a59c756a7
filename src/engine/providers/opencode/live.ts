import { surelyStartedAfter } from '../../../core/processes.ts';
import type { Writer } from '../../../core/providers/opencode/log.ts';
import { commandPattern } from '../../../core/providers/pairing/commands.ts';
import { openersOf, type RunningCli } from '../../../core/providers/pairing/pairing.ts';
import type { Source } from '../../../core/snapshot.ts';
import { GONE, type Live, NO_SIGNAL } from '../../../core/state/evidence.ts';
import type { Label, SessionReading } from '../../../core/state/session-reading.ts';
import { DAY } from '../../../core/time.ts';
import { processes } from '../../../system/processes/processes.ts';
import { isWorthALook, RunningClis } from '../pairing/running-clis.ts';
import type { KnownSession, LiveChanges, LiveProbe } from '../provider.ts';
import { isRealAndLocal } from '../root-variable.ts';
import { LogFile } from './log-file.ts';
import type { OpenCodeReading } from './store.ts';

const OPENCODE = commandPattern(String.raw`\.?opencode(?:-cli)?`);
const HEADLESS = /opencode(\.exe)?"? run /i;
const STARTED_AT = Date.now();

const aliveIn = ({ pid }: RunningCli): Live => ({ ...NO_SIGNAL, liveness: 'alive', pid });

/** OpenCode leaves no pid on disk. Its log names the process behind each line by a random id, which is matched here. */
export class OpenCodeLive implements Omit<LiveProbe, 'folders'> {
  private readonly logFile: LogFile;
  private readonly clis = new RunningClis((table) => table.filter(({ command }) => OPENCODE.test(command)));
  private readonly labels = new Map<string, Label>();
  /** What the process table has been read for: a writer, or the reading of a session that the log does not name. */
  private readonly lookedFor = new WeakSet<Writer | SessionReading>();
  private hasLooked = false;
  private byWriter = new Map<string, RunningCli>();
  /** The processes that could be any writer. */
  private unmatched: RunningCli[] = [];

  constructor(private readonly source: Source) {
    this.logFile = LogFile.of(source);
  }

  paths(): string[] {
    return [];
  }

  async refresh({ recheck }: LiveChanges, known: ReadonlyMap<string, KnownSession>): Promise<string[]> {
    // A session can be open with nothing written for days. Where looking is slow, that waits for the second look.
    if (isRealAndLocal(this.source) && recheck && (this.hasLooked || !processes.spawns)) {
      this.logFile.readOn();
      await this.lookForNew([], Date.now());
    }
    this.hasLooked = true;
    const before = this.clis.all;
    if (recheck) this.clis.dropEnded();
    if (before !== this.clis.all) this.match();
    if (this.labels.size > known.size) for (const id of this.labels.keys()) if (!known.has(id)) this.labels.delete(id);
    return [...this.byWriter.keys()].flatMap((id) => this.lastSessionOf(id) ?? []);
  }

  async liveOf(sessions: KnownSession[], now: number): Promise<Live[]> {
    if (isRealAndLocal(this.source)) await this.lookForNew(sessions, now);
    return sessions.map(({ id, reading }) => {
      const live = reading ? this.liveOfOne(id, reading, now) : GONE;
      const isHeadless = HEADLESS.test(this.clis.all?.find(({ pid }) => pid === live.pid)?.command ?? '');
      const archived = (reading as OpenCodeReading | null)?.isArchived;
      this.labels.set(id, { archived, surface: isHeadless ? 'headless' : null });
      return live;
    });
  }

  labelOf(id: string): Label {
    return this.labels.get(id) ?? {};
  }

  private lastSessionOf(writer: string): string | undefined {
    return [...(this.logFile.log.writers.get(writer)?.sessions ?? [])].at(-1);
  }

  private async lookForNew(sessions: KnownSession[], now: number): Promise<void> {
    const { log } = this.logFile;
    const unlogged = sessions.flatMap(({ id, reading }) => (reading && !log.sessions.has(id) ? reading : []));
    // A process that only opens a session again writes nothing about it, so each new one is looked for.
    const writers = [...log.writers.values()].filter((writer) => !this.lookedFor.has(writer));
    const isUnexplained = this.unmatched.length === 0 && unlogged.some((reading) => !this.lookedFor.has(reading));
    const isOwed = this.clis.all === null && isWorthALook(STARTED_AT, this.clis.listedAt, now);
    if (writers.length === 0 && !isUnexplained && !isOwed) return;
    for (const each of [...writers, ...unlogged]) this.lookedFor.add(each);
    await this.clis.list();
    this.match();
  }

  /** A process's place in the log is the end of its own last line. Where that cannot be seen, start times must do. */
  private match(): void {
    this.byWriter = new Map();
    const rest = (this.clis.all ?? []).filter((cli) => {
      const offset = Math.max(0, ...(processes.offsetsIn?.(cli.pid, this.logFile.path) ?? []));
      const id = offset > 0 ? this.logFile.writerIdAt(offset) : null;
      if (id !== null) this.byWriter.set(id, cli);
      return id === null;
    });
    const writers = [...this.logFile.log.writers.values()].filter(({ id }) => !this.byWriter.has(id));
    // The CLI can be given a folder other than the one that it starts in.
    const anywhere = writers.map((writer) => ({ ...writer, folder: null }));
    for (const candidates of [writers, anywhere]) {
      const free = rest.filter((cli) => ![...this.byWriter.values()].includes(cli));
      for (const [{ id }, [cli, rival]] of openersOf(
        free,
        candidates.filter(({ id }) => !this.byWriter.has(id)),
      ))
        if (cli && !rival) this.byWriter.set(id, cli);
    }
    this.unmatched = rest.filter((cli) => ![...this.byWriter.values()].includes(cli));
  }

  private liveOfOne(id: string, { turn, modifiedAt }: SessionReading, now: number): Live {
    const logged = this.logFile.log.sessions.get(id);
    const { all } = this.clis;
    const status = turn ? null : 'idle';
    if (!isRealAndLocal(this.source) || all === null) return logged?.writer.leftAt ? GONE : { ...NO_SIGNAL, status };

    const cli = logged && this.byWriter.get(logged.writer.id);
    if (cli) {
      // Which of a process's sessions is on screen cannot be known, so those that it left long ago are let go.
      const isLeft = now - (modifiedAt ?? 0) > DAY && this.lastSessionOf(logged.writer.id) !== id;
      return isLeft ? NO_SIGNAL : { ...aliveIn(cli), status };
    }
    const suspects = logged ? (logged.writer.leftAt ? [] : this.unmatched) : all;
    const writtenAt = logged?.writer.openedAt ?? modifiedAt ?? now;
    if (suspects.some(({ startedAt }) => !surelyStartedAfter(startedAt, writtenAt))) return { ...NO_SIGNAL, status };

    // Its last writer is gone, but another process may have it on screen.
    const earlier = [...(logged?.writers ?? [])].find((writer) => this.byWriter.has(writer.id));
    const viewer = this.byWriter.get(earlier?.id ?? '') ?? all.find((each) => this.reopened(each, id));
    if (!viewer) return GONE;
    return { ...aliveIn(viewer), status: turn && !turn.ending ? 'abandoned' : status };
  }

  /** It was started on that session, and has worked on no other since. */
  private reopened(cli: RunningCli, id: string): boolean {
    const writer = [...this.byWriter].find(([, each]) => each === cli)?.[0];
    return cli.command.includes(id) && this.lastSessionOf(writer ?? '') === undefined;
  }
}
