import { attentionOf, GROUPS, type Group, groupOf } from '../../core/alerts/attention.ts';
import type { ListRow } from '../../core/alerts/fold.ts';

/** With more requests than this, each stays closed, so that all of them are in sight. */
const MOST_OPENED_REQUESTS = 3;

/** Rows that arrive while a list is held wait at its end, as `just-in`. */
export type SectionId = Group | 'just-in';

export interface Section {
  id: SectionId;
  rows: ListRow[];
}

/** Where each row of a list is. */
export interface Layout {
  sections: Section[];
  /** The row that is open without being asked. */
  opened: string | null;
  /** Rows that only hold their place. */
  gone: ReadonlySet<string>;
}

export function layOut(rows: ListRow[]): Layout {
  const sections = GROUPS.map((id): Section => ({ id, rows: [] }));
  for (const row of rows) sections[GROUPS.indexOf(groupOf(row.session))]?.rows.push(row);
  const requests = rows.slice(0, MOST_OPENED_REQUESTS + 1).filter((row) => attentionOf(row.session) === 'request');
  return {
    sections: sections.filter((section) => section.rows.length > 0),
    opened: requests.length > MOST_OPENED_REQUESTS ? null : (requests[0]?.key ?? null),
    gone: new Set(),
  };
}

function withRunsInPlace(before: ListRow, current: ListRow): ListRow {
  if (current.sessions.length === 1) return current;
  const places = new Map(before.sessions.map(({ uid }, place) => [uid, place]));
  const placeOf = (uid: string): number => places.get(uid) ?? places.size;
  return { ...current, sessions: current.sessions.toSorted((a, b) => placeOf(a.uid) - placeOf(b.uid)) };
}

/** The rows as they are now, each in the place that it had. */
export function holdLayout(before: Layout, rows: ListRow[]): Layout {
  const unplaced = new Map(rows.map((row) => [row.key, row]));
  const gone = new Set<string>();
  const sections = before.sections.map(({ id, rows: placed }) => ({
    id,
    rows: placed.map((row) => {
      const current = unplaced.get(row.key);
      if (!unplaced.delete(row.key)) gone.add(row.key);
      return current ? withRunsInPlace(row, current) : row;
    }),
  }));
  if (unplaced.size > 0 && sections.at(-1)?.id !== 'just-in') sections.push({ id: 'just-in', rows: [] });
  for (const row of unplaced.values()) sections.at(-1)?.rows.push(row);
  return { sections, opened: before.opened, gone };
}
