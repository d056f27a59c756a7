import { EventEmitter } from 'node:events';
import * as z from 'zod/mini';
import type { Problem } from '../../core/snapshot.ts';
import type { Hub } from '../../engine/hub.ts';
import { JsonStore } from '../../engine/store/json-store.ts';
import { bannerKeyOf } from '../../ui/alerts/banners.ts';

const MOST_KEPT = 200;

const store = new JsonStore({
  name: 'closed-banners.json',
  schema: z.object({ closed: z.array(z.string()) }),
  empty: { closed: [] },
  version: 1,
  whenDamaged: 'replace',
});

/** The banners that the user has closed. A problem that is mended and comes back shows again. */
export class ClosedBanners extends EventEmitter<{ change: [] }> {
  keys: string[] = store.read().value.closed;

  constructor(hub: Hub) {
    super();
    let before: Problem[] = hub.snapshot.problems;
    hub.on('snapshot', ({ problems }) => {
      if (problems === before) return;
      const lasting = problems.map(bannerKeyOf);
      const mended = before.map(bannerKeyOf).filter((key) => this.keys.includes(key) && !lasting.includes(key));
      before = problems;
      if (mended.length > 0) this.set(this.keys.filter((key) => !mended.includes(key)));
    });
  }

  close(key: string): void {
    this.set([...this.keys, key].slice(-MOST_KEPT));
  }

  private set(closed: string[]): void {
    this.keys = closed;
    this.emit('change');
    // The banner may be about the very disk that refuses this. It then stays closed until the next launch.
    store.update((file) => Object.assign(file, { closed: this.keys })).catch(() => {});
  }
}
