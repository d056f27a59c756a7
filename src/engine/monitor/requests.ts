import { isSame } from '../../core/same.ts';
import { isRequest, type Request, type Session, type Source } from '../../core/snapshot.ts';
import type { FollowedSession } from '../../core/state/followed-session.ts';
import type { RequestReader } from '../providers/answerer.ts';
import type { Provider } from '../providers/provider.ts';

interface Waiting {
  row: Session;
  session: FollowedSession;
  request: Request | null;
  learnedAt: number;
  /** Reads of one session go one after another, so that an older one never has the last word. */
  reading: Promise<void>;
}

/** A late record changes the key while one request waits, and the next request can be read before its row has settled. */
const stillWaits = (known: Waiting, { key, since }: Session): boolean =>
  known.row.key === key || known.row.since === since || known.learnedAt >= Date.parse(since);

/** Asks a provider what its waiting sessions want. A row does not wait for the answer. */
export class Requests {
  private readonly waiting = new Map<string, Waiting>();
  private reader: Promise<RequestReader> | undefined;

  constructor(
    private readonly provider: Provider,
    private readonly source: Source,
    /** That session's row must be made again. */
    private readonly onLearned: (id: string) => void,
  ) {}

  /** The row, with what is known so far of its request. */
  addTo(row: Session, session: FollowedSession): Session {
    if (!this.provider.answers || this.source.host !== null) return row;
    if (!isRequest(row.reason)) {
      this.release(row.id);
      return row;
    }
    const known = this.waiting.get(row.id);
    if (known && isSame(known.row, row)) return known.request ? { ...row, request: known.request } : row;
    const request = known && stillWaits(known, row) ? known.request : null;
    const waiting = { learnedAt: 0, reading: Promise.resolve(), ...known, row, session, request };
    this.waiting.set(row.id, waiting);
    this.read(waiting);
    return request ? { ...row, request } : row;
  }

  release(id: string): void {
    if (this.waiting.delete(id)) void this.reader?.then((reader) => reader.release(id));
  }

  /** Resolves once every read that has begun is over, with whether any session waits. */
  async settled(): Promise<boolean> {
    await Promise.all([...this.waiting.values()].map(({ reading }) => reading));
    return this.waiting.size > 0;
  }

  close(): void {
    this.waiting.clear();
    void this.reader?.then((reader) => reader.close());
  }

  private read(waiting: Waiting): void {
    const { row, session } = waiting;
    waiting.reading = waiting.reading.then(async () => {
      if (this.waiting.get(row.id) !== waiting) return;
      const reader = await this.open();
      const request = (await reader?.requestOf(row, [session, ...session.subagents]).catch(() => null)) ?? null;
      // A request that has just been answered stays as it was shown, for the moment until its row moves on.
      if (!request || this.waiting.get(row.id) !== waiting || isSame(request, waiting.request)) return;
      waiting.request = request;
      waiting.learnedAt = Date.now();
      this.onLearned(row.id);
    });
  }

  private open(): Promise<RequestReader> | undefined {
    const readAll = (): void => {
      for (const waiting of this.waiting.values()) this.read(waiting);
    };
    this.reader ??= this.provider.answers?.().then((answerer) => answerer.openRequests(this.source, readAll));
    return this.reader;
  }
}
