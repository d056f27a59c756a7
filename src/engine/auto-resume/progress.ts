import { extendProgress, NO_PROGRESS, type Progress } from '../../core/auto-resume/outcome.ts';
import type { Run, Target } from '../../core/auto-resume/trigger.ts';
import { providerOf } from '../providers/index.ts';
import type { Cursor, SessionStore } from '../providers/provider.ts';
import { sourceOf } from './read-afresh.ts';

const storeOf = (target: Target): SessionStore => providerOf(target.provider).openSessions(sourceOf(target));

export async function cursorAtEnd(target: Target): Promise<Cursor | null> {
  const store = storeOf(target);
  return store.cursorAtEnd(target.sessionId).finally(() => store.close());
}

/** Reads what a session's records gain after a try, a piece at a time. */
export class ProgressReader {
  private readonly store: SessionStore;
  private cursor: Cursor | undefined;
  private progress = NO_PROGRESS;

  constructor(private readonly run: Run) {
    this.store = storeOf(run);
    this.cursor = run.before?.cursor;
  }

  /** Null where the records no longer hold the place at which the try began. */
  async read(): Promise<Progress | null> {
    if (this.cursor === undefined) return null;
    const { events, cursor, rewound } = await this.store.eventsAfter(this.run.sessionId, this.cursor);
    if (rewound) return null;
    this.cursor = cursor;
    this.progress = extendProgress(this.progress, events, this.run.route);
    return this.progress;
  }

  close(): void {
    this.store.close();
  }
}
