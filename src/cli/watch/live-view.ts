import type { Hub } from '../../engine/hub.ts';
import { snapshotLines } from '../views/snapshot-view.ts';
import { printChanges } from './follow.ts';
import { InteractiveView } from './interactive.ts';

/** Takes a terminal over; a pipe gets the whole view again at each change. Returns a way to put a note above it. */
export function showLiveView(hub: Hub): (note: string) => void {
  if (process.stdout.isTTY && process.env.TERM !== 'dumb') {
    const view = new InteractiveView(hub);
    return (note) => view.setNote(note);
  }
  printChanges(hub, (tray) => `${snapshotLines(hub.snapshot, Date.now(), tray).join('\n')}\n`);
  return () => {};
}
