import { Tally, type TrayState } from '../../core/alerts/tray-state.ts';
import type { Hub } from '../../engine/hub.ts';

/** Calls back at each change. Returns a reader of the tray's state. */
export function followTray(hub: Hub, onChange: () => void): () => TrayState {
  const tally = new Tally(hub.snapshot.sessions);
  hub.on('snapshot', (_snapshot, changes) => {
    tally.apply(changes);
    onChange();
  });
  return () => tally.state(hub.snapshot);
}

/**
 * Prints a text now, and again whenever it differs. While the reader takes nothing, nothing is made or queued,
 * and it then gets the newest. Returns a way to print without a change.
 */
export function printChanges(hub: Hub, textOf: (tray: TrayState) => string): () => void {
  const { stdout } = process;
  let printed: string | undefined;
  let isBehind = false;
  const print = (): void => {
    isBehind = stdout.writableLength > 0;
    if (isBehind) return;
    const text = textOf(tray());
    if (text === printed) return;
    printed = text;
    stdout.write(`${text}\n`, () => isBehind && print());
  };
  const tray = followTray(hub, print);
  print();
  return print;
}
