import { isDeepStrictEqual } from 'node:util';
import { type Evidence, judge, NO_PROGRESS, type Progress } from '../../core/auto-resume/outcome.ts';
import { NO_REPORT } from '../../core/auto-resume/resumer.ts';
import { isOpen, triedAt, updateRun } from '../../core/auto-resume/runs.ts';
import type { Run } from '../../core/auto-resume/trigger.ts';
import type { ProcessClaim } from '../../core/processes.ts';
import type { Session } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import { SECOND } from '../../core/time.ts';
import { settingsOf } from './inspect.ts';
import { ProgressReader } from './progress.ts';
import { dropOutput, reportOf } from './run-folder.ts';
import { endProcess, isAlive, processOf } from './run-process.ts';
import type { SessionFinder } from './session-finder.ts';
import { changeLedger } from './store.ts';

/** How long the process that sends may take to record what it started. */
const SENDING_TAKES = 30 * SECOND;
const TIME_TO_EXIT = 5 * SECOND;
const SHOWS_OUTPUT = ['tool', 'subagents', 'done', 'closed', 'approval', 'question'];

interface Followed {
  reader: ProgressReader;
  isProcessKnown: boolean;
  toldToEndAt?: number;
}

/** For a session whose records were rewritten, as when a CLI unpacks an old one to resume it. */
const progressShownBy = (session: Session | undefined, run: Run): Progress =>
  session && run.before && session.key !== run.before.key
    ? { prompts: 1, output: SHOWS_OUTPUT.includes(session.reason), goalWentOn: false }
    : NO_PROGRESS;

const keyOf = ({ id, tries }: Run): string => `${id} ${tries}`;

/** Follows open runs to their end, from the files alone, so that any process can take over from another. */
export class Follower {
  private readonly followed = new Map<string, Followed>();

  constructor(private readonly finder: SessionFinder) {}

  /** Stores the run's next step and returns it; null if there is none, or another process stored it first. */
  async advance(run: Run): Promise<Run | null> {
    const state = this.followed.get(keyOf(run)) ?? { reader: new ProgressReader(run), isProcessKnown: false };
    this.followed.set(keyOf(run), state);
    const next = await this.peek(run, state);
    if (isDeepStrictEqual(next, run)) return null;
    const stored = await changeLedger((ledger) =>
      ledger.attempts.some((current) => isDeepStrictEqual(current, run)) ? updateRun(ledger, run.id, next) : null,
    );
    if (stored && !isOpen(stored)) await dropOutput(run.id);
    if (stored?.cutOff && isOpen(stored)) await this.checkProcess(stored, state);
    return stored;
  }

  /** Lets go of every run but these. */
  keepOnly(runs: Run[]): void {
    const kept = new Set(runs.map(keyOf));
    for (const [key, { reader }] of this.followed) {
      if (kept.has(key)) continue;
      reader.close();
      this.followed.delete(key);
    }
  }

  /** The run as it stands now. Nothing is stored. */
  private async peek(run: Run, state: Followed): Promise<Run> {
    const judged = async (session: Session | undefined, more: Omit<Evidence, 'session' | 'progress'>): Promise<Run> => {
      const progress = (await state.reader.read()) ?? progressShownBy(session, run);
      const next = { ...run, ...judge(run, { session, progress, ...more }, Date.now()) };
      return { ...next, detail: next.detail && plainLine(next.detail) };
    };
    const alive = await this.checkProcess(run, state);
    const guess = await judged((await this.finder.find(run))?.session, { alive, report: NO_REPORT, hasGoal: false });
    if (isOpen(guess) && guess.cutOff === run.cutOff) return guess;
    // A snapshot can lag behind, and an ending is final.
    const found = await this.finder.look(run);
    const hasGoal = found !== null && run.before?.hasGoal === true && (await settingsOf(found)).hasGoal;
    return judged(found?.session, { alive, report: await reportOf(run), hasGoal });
  }

  /** Says whether the run's process is alive, and ends one that should not be. */
  private async checkProcess(run: Run, state: Followed): Promise<boolean | null> {
    const claim = processOf(run);
    if (claim === null) return null;
    state.isProcessKnown = await isAlive(claim, state.isProcessKnown);
    if (state.isProcessKnown && (run.cutOff || run.stopAsked)) await this.end(run, claim, state);
    // Its sender may be about to try another way in.
    const isBeingSent = run.process === null && Math.abs(Date.now() - triedAt(run)) < SENDING_TAKES;
    return state.isProcessKnown || (isBeingSent && !run.stopAsked ? null : false);
  }

  private async end(run: Run, claim: ProcessClaim, state: Followed): Promise<void> {
    const isFirst = state.toldToEndAt === undefined;
    state.toldToEndAt ??= performance.now();
    // Whoever asked for a stop has sent the first signal, and a second could cut the CLI's last writes short.
    if (isFirst && run.cutOff) await endProcess(run, claim, 'SIGTERM');
    else if (performance.now() - state.toldToEndAt > TIME_TO_EXIT) await endProcess(run, claim, 'SIGKILL');
  }
}
