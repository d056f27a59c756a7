import { MINUTE, SECOND } from '../../core/time.ts';
import type { Hub } from '../../engine/hub.ts';
import { exitOnSignals } from '../exit.ts';
import { paint } from './paint.ts';
import { snapshotLines } from './snapshot-view.ts';
import { fit } from './table.ts';

const ENTER_SCREEN = '\x1b[?1049h\x1b[?25l';
const LEAVE_SCREEN = '\x1b[?25h\x1b[?1049l';
const [HOME, CLEAR_LINE, CLEAR_REST] = ['\x1b[H', '\x1b[2K', '\x1b[J'];

/** Redraws a terminal in place; a pipe gets the whole view again at each change. Returns a way to put a note above it. */
export function showLiveView(hub: Hub): (note: string) => void {
  const { stdout } = process;
  if (!stdout.isTTY || process.env.TERM === 'dumb') {
    const print = (): void => console.log(`${snapshotLines(hub.snapshot, Date.now()).join('\n')}\n`);
    hub.on('snapshot', print);
    print();
    return () => {};
  }
  let timer: NodeJS.Timeout | undefined;
  let drawn = '';
  let note = '';
  const draw = (): void => {
    const now = Date.now();
    const lines = [...(note ? [paint('dim', fit(note)), ''] : []), ...snapshotLines(hub.snapshot, now)];
    const room = (stdout.rows || 24) - 1;
    const shown =
      lines.length > room
        ? [...lines.slice(0, room - 1), paint('dim', `… ${lines.length - room + 1} more lines`)]
        : lines;
    const frame = shown.map((line) => `${CLEAR_LINE}${line}\n`).join('');
    if (frame !== drawn) stdout.write(HOME + frame + CLEAR_REST);
    drawn = frame;
    const showsSeconds = hub.snapshot.sessions.some(({ since, resetsAt }) =>
      [since, resetsAt ?? since].some((time) => Math.abs(now - Date.parse(time)) < MINUTE + 15 * SECOND),
    );
    clearTimeout(timer);
    timer = setTimeout(draw, showsSeconds ? SECOND : 15 * SECOND);
  };
  stdout.write(ENTER_SCREEN);
  exitOnSignals(() => stdout.write(LEAVE_SCREEN));
  stdout.on('resize', () => {
    drawn = '';
    draw();
  });
  hub.on('snapshot', draw);
  draw();
  return (text) => {
    note = text;
    draw();
  };
}
