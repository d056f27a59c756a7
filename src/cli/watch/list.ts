import { foldRuns, type ListRow } from '../../core/alerts/fold.ts';
import type { Session } from '../../core/snapshot.ts';
import { MINUTE, SECOND } from '../../core/time.ts';
import { holdLayout, type Layout, layOut, type SectionId } from '../../ui/rows/layout.ts';
import { paint } from '../views/paint.ts';
import { heightOf, type RowOptions, rowLines } from '../views/snapshot-rows.ts';
import { headingLines } from '../views/snapshot-view.ts';
import { words } from '../words.ts';

/** After a key, the rows keep their places for this long. */
const HOLD = 10 * SECOND;
/** A selection that was left behind would keep the urgent rows out of sight. */
const SELECTION_LASTS = MINUTE;

interface Placed {
  row: ListRow;
  section: SectionId;
}

const headingOf = (section: SectionId): string[] =>
  headingLines(section === 'just-in' ? 'Just in' : words.app.groups[section]);

/** The list of `watch`: its order, its selection, and the part of it that is in sight. */
export class List {
  /** The rows that were last drawn. */
  visible: ListRow[] = [];
  /** All that the list held then, in sight or not. */
  sessionsDrawn: Session[] = [];
  private layout: Layout = layOut([]);
  private placed: Placed[] = [];
  private isHeld = false;
  private touchedAt = -Infinity;
  /** A key and no index, so that it stays with its session. */
  private selectedKey: string | null = null;
  private top = 0;

  get hasSelection(): boolean {
    return this.selectedKey !== null;
  }

  /** Null for a selected row that has gone, so that a key meant for it hits no other. */
  get selected(): ListRow | null {
    if (this.selectedKey === null || this.layout.gone.has(this.selectedKey)) return null;
    return this.placed[this.index]?.row ?? null;
  }

  private get index(): number {
    return this.selectedKey === null ? -1 : this.placed.findIndex(({ row }) => row.key === this.selectedKey);
  }

  /** The user is in the list. */
  touch(now: number): void {
    this.touchedAt = now;
  }

  release(): void {
    this.touch(-Infinity);
  }

  /** With nothing selected, any step selects the first row. */
  move(step: number): void {
    const index = this.index < 0 ? 0 : Math.max(0, Math.min(this.placed.length - 1, this.index + step));
    this.selectedKey = this.placed[index]?.row.key ?? null;
  }

  update(sessions: Session[], now: number): void {
    const isHeld = now - this.touchedAt < HOLD;
    if (now - this.touchedAt >= SELECTION_LASTS) this.selectedKey = null;
    if (sessions !== this.sessionsDrawn || (this.isHeld && !isHeld)) {
      const rows = foldRuns(sessions);
      this.layout = isHeld ? holdLayout(this.layout, rows) : layOut(rows);
      this.placed = this.layout.sections.flatMap(({ id, rows: own }) => own.map((row) => ({ row, section: id })));
    }
    this.sessionsDrawn = sessions;
    this.isHeld = isHeld;
  }

  /** Lays out only the rows that fit. */
  lines(height: number, options: RowOptions): string[] {
    const { index } = this;
    const endFrom = (top: number): number => this.endFrom(top, height, options.columns);
    this.top = index < 0 ? 0 : Math.max(Math.min(this.top, index), index - height);
    while (this.top < index && endFrom(this.top) <= index) this.top++;
    const shown = this.placed.slice(this.top, Math.max(endFrom(this.top), this.top + 1));
    this.visible = shown.map(({ row }) => row);
    const lines = rowLines(this.visible, { ...options, selected: this.selectedKey }).flatMap((own, place) => {
      const { row, section } = shown[place] as Placed;
      const heading = section === shown[place - 1]?.section ? [] : headingOf(section);
      return [...heading, ...(this.layout.gone.has(row.key) ? own.map(() => '') : own)];
    });
    const below = this.placed.length - this.top - shown.length;
    const more = [this.top > 0 && `↑ ${this.top} more`, below > 0 && `↓ ${below} more`].filter(Boolean).join('  ');
    const all = more ? [...lines, paint('dim', more)] : lines;
    // In a pane of a few lines, the row matters more than its heading.
    return all.length <= height ? all : all.slice(headingOf('open').length).slice(0, height);
  }

  /** The index after the last row that fits, with a line left to count the others. */
  private endFrom(top: number, height: number, columns: number): number {
    let used = 0;
    for (let index = top; index < this.placed.length; index++) {
      const { row, section } = this.placed[index] as Placed;
      const hasHeading = index === top || section !== this.placed[index - 1]?.section;
      used += heightOf(row, columns) + (hasHeading ? headingOf(section).length : 0);
      const isWhole = top === 0 && index === this.placed.length - 1;
      if (used > height - Number(!isWhole)) return index;
    }
    return this.placed.length;
  }
}
