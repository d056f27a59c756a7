import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { powerSaveBlocker } from 'electron';
import type { Board } from '../core/auto-resume/board.ts';
import { causeOf } from '../core/messages/message.ts';
import type { Problem } from '../core/snapshot.ts';
import { ledgerFile, watchLedger } from '../engine/auto-resume/ledger-file.ts';
import type { Triggers } from '../engine/auto-resume/triggers.ts';
import type { Hub } from '../engine/hub.ts';

/** Keeps the board that pages draw, and the machine awake when it says so. With no trigger, it loads nothing. */
export class AutoResume extends EventEmitter<{ change: [] }> {
  board: Board | null = null;
  private loading: Promise<Triggers> | undefined;
  private blocker: number | null = null;
  private latest: Promise<void> = Promise.resolve();
  private isQueued = false;

  /** A row can cost a spawn, so only a change of the triggers themselves is followed while none `isShown`. */
  constructor(
    private readonly hub: Hub,
    isShown: () => boolean,
  ) {
    super();
    const keepFresh = (): void => hub.inBackground(this.board && isShown() ? this.refresh() : undefined);
    hub.on('data', keepFresh).on('snapshot', (_snapshot, { changed, removed }) => {
      const uids = [...removed, ...changed.map(({ uid }) => uid)];
      if (this.board?.triggers.some(({ uid }) => uids.includes(uid))) keepFresh();
    });
    watchLedger(hub, () => {
      hub.inBackground(hub.annotate());
      hub.inBackground(this.refresh());
    });
    hub.inBackground(this.refresh());
  }

  triggers(): Promise<Triggers> {
    this.loading ??= import('../engine/auto-resume/triggers.ts').then(({ Triggers }) => new Triggers(this.hub));
    return this.loading;
  }

  /** Resolves once the board is no older than this call. */
  refresh(): Promise<void> {
    if (this.isQueued) return this.latest;
    this.isQueued = true;
    this.latest = this.latest.then(async () => {
      this.isQueued = false;
      const { board, problems } = await this.read();
      this.hub.setProblems('board', problems);
      if (isDeepStrictEqual(board, this.board)) return;
      this.board = board;
      this.emit('change');
    });
    return this.latest;
  }

  /** Whatever fails here, the machine stays awake if it was: a night must not be lost to one bad read. */
  private async read(): Promise<{ board: Board | null; problems: Problem[] }> {
    if (!existsSync(ledgerFile())) {
      this.holdAwake(false);
      return { board: null, problems: [] };
    }
    // The scheduler of the process that leads names the same problems.
    const unlessLeading = (problems: Problem[]): Problem[] => (this.hub.leads() ? [] : problems);
    try {
      const triggers = await this.triggers();
      this.holdAwake(triggers.wantsAwake());
      const board = await triggers.list();
      const isEmpty = board.triggers.length + board.latestRuns.length === 0;
      return { board: isEmpty ? null : board, problems: unlessLeading(triggers.problems()) };
    } catch (error) {
      return { board: null, problems: unlessLeading([{ subject: { code: 'auto-resume' }, message: causeOf(error) }]) };
    }
  }

  private holdAwake(isWanted: boolean): void {
    if (isWanted) this.blocker ??= powerSaveBlocker.start('prevent-app-suspension');
    else if (this.blocker !== null) {
      powerSaveBlocker.stop(this.blocker);
      this.blocker = null;
    }
  }
}
