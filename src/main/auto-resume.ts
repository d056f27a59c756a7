import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { powerSaveBlocker } from 'electron';
import type { Board } from '../core/auto-resume/board.ts';
import { causeOf } from '../core/messages/message.ts';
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
  private hasProblem = false;

  /** A row can cost a spawn, so only a change of the triggers themselves is followed while none `isShown`. */
  constructor(
    private readonly hub: Hub,
    isShown: () => boolean,
  ) {
    super();
    const keepFresh = (): void => void (this.board && isShown() && this.refresh());
    hub.on('snapshot', keepFresh).on('data', keepFresh);
    watchLedger(hub, () => void this.refresh());
    void this.refresh();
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
      const board = await this.read();
      this.holdAwake(board?.keepAwake ?? false);
      if (isDeepStrictEqual(board, this.board)) return;
      this.board = board;
      this.emit('change');
    });
    return this.latest;
  }

  private async read(): Promise<Board | null> {
    try {
      const board = existsSync(ledgerFile()) ? await (await this.triggers()).list() : null;
      if (this.hasProblem) this.hub.setProblems('triggers', []);
      this.hasProblem = false;
      return board?.triggers.length ? board : null;
    } catch (error) {
      // Under the scheduler's own name, so that a damaged file is listed once, whichever process acts.
      this.hub.setProblems('triggers', [{ subject: 'Auto-resume', message: causeOf(error) }]);
      this.hasProblem = true;
      return null;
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
