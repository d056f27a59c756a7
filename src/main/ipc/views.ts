import type { WebContents } from 'electron';
import type { RowChanges } from '../../core/combine.ts';
import { isSame } from '../../core/same.ts';
import type { Hub } from '../../engine/hub.ts';
import { worded } from '../../ui/describe.ts';
import type { Words } from '../../ui/i18n/words.ts';
import { CHANNELS, type ViewFields, type ViewUpdate } from '../../ui/ipc/bridge.ts';
import { words } from '../words.ts';

/** What one page has been told. */
interface Told {
  fields: Partial<ViewFields>;
  words: Words | null;
  /** The rows that have changed or gone since. */
  stale: Set<string>;
}

/** Keeps each page's view current, by sending it only what changed. */
export class Views {
  private readonly pages = new Map<WebContents, Told>();

  /** A page that `isPutAway` hears nothing until it shows again. */
  constructor(
    private readonly hub: Hub,
    private readonly fields: () => ViewFields,
    private readonly isPutAway: (page: WebContents) => boolean,
  ) {}

  /** For a page that has just loaded. */
  first(page: WebContents): ViewUpdate {
    if (!this.pages.has(page)) page.once('destroyed', () => this.pages.delete(page));
    const told: Told = { fields: {}, words: null, stale: new Set() };
    this.pages.set(page, told);
    return this.catchUp(told);
  }

  note({ changed, removed }: RowChanges): void {
    for (const { stale } of this.pages.values()) {
      for (const { uid } of changed) stale.add(uid);
      for (const uid of removed) stale.add(uid);
    }
  }

  send(): void {
    for (const [page, told] of this.pages) {
      if (page.isDestroyed() || page.isCrashed() || this.isPutAway(page)) continue;
      const update = this.catchUp(told);
      const { fields, rows } = update;
      if (Object.keys(fields).length + rows.changed.length + rows.removed.length > 0) page.send(CHANNELS.view, update);
    }
  }

  private catchUp(told: Told): ViewUpdate {
    const fields = this.fields();
    const changed = Object.entries(fields).filter(
      ([key, value]) => !isSame(value, told.fields[key as keyof ViewFields]),
    );
    // Rows hold some of our own words, so a change of language sends them all.
    if (told.words !== words()) for (const { uid } of this.hub.snapshot.sessions) told.stale.add(uid);
    const rows: RowChanges = { changed: [], removed: [] };
    for (const uid of told.stale) {
      const session = this.hub.session(uid);
      if (session) rows.changed.push(worded(words(), session));
      else rows.removed.push(uid);
    }
    Object.assign(told, { fields, words: words(), stale: new Set() });
    return { fields: Object.fromEntries(changed), rows };
  }
}
