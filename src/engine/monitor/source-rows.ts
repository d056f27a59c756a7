import type { RowChanges } from '../../core/combine.ts';
import { isSame } from '../../core/same.ts';
import type { Session } from '../../core/snapshot.ts';

/** The listed rows of one source, by session id, and which of them have changed. */
export class SourceRows {
  private readonly rows = new Map<string, Session>();
  /** By `uid`; null for a row that has gone. */
  private readonly changes = new Map<string, Session | null>();

  get(id: string): Session | undefined {
    return this.rows.get(id);
  }

  all(): Session[] {
    return [...this.rows.values()];
  }

  set(id: string, row: Session | null): void {
    const before = this.rows.get(id) ?? null;
    if (isSame(before, row)) return;
    if (row) this.rows.set(id, row);
    else this.rows.delete(id);
    this.changes.set(((row ?? before) as Session).uid, row);
  }

  takeChanges(): RowChanges {
    const changes: RowChanges = { changed: [], removed: [] };
    for (const [uid, row] of this.changes) {
      if (row) changes.changed.push(row);
      else changes.removed.push(uid);
    }
    this.changes.clear();
    return changes;
  }
}
