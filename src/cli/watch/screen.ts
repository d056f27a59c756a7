import { emitKeypressEvents, type Interface, type Key } from 'node:readline';
import { exitOnSignals } from '../exit.ts';

/** A screen of its own, with no cursor. Wrapping is off, as terminals disagree on the width of some emoji. */
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h';
const LEAVE = '\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l';
const [CLEAR_SCREEN, CLEAR_LINE] = ['\x1b[2J', '\x1b[2K'];

export interface KeyPress {
  /** The character itself, as `D`, or for any other key its name, as `up` or `return`. */
  name: string;
  /** What it types; empty for a key that types nothing. */
  text: string;
  /** Pasted text is never a command. */
  isPasted: boolean;
}

interface Listeners {
  onKey(key: KeyPress): void;
  /** All that was shown is gone, or has moved. */
  onReset(): void;
}

function listenForKeys(onKey: Listeners['onKey'], suspend: () => void): void {
  let isPasted = false;
  // By default, a key within half a second of Esc counts as pressed with Alt.
  emitKeypressEvents(process.stdin, { escapeCodeTimeout: 100 } as unknown as Interface);
  process.stdin.on('keypress', (typed: string | undefined, { name = '', ctrl, meta }: Key) => {
    if (name === 'paste-start' || name === 'paste-end') isPasted = name === 'paste-start';
    else if (isPasted) onKey({ name: '', text: (typed ?? '').replace(/\p{Cc}/gu, ' '), isPasted });
    else if (ctrl && name === 'c') process.exit(0);
    else if (ctrl && name === 'z') suspend();
    else if (!ctrl && (!meta || name === 'escape')) {
      const text = typed && !/\p{Cc}/u.test(typed) ? typed : '';
      onKey({ name: text || name, text, isPasted });
    }
  });
}

/** Takes the terminal over until the process ends. Returns a way to show lines, which writes only those that differ. */
export function openScreen({ onKey, onReset }: Listeners): (lines: string[]) => void {
  const { stdin, stdout } = process;
  let shown: string[] = [];
  const use = (isOurs: boolean): void => {
    stdout.write(isOurs ? ENTER : LEAVE);
    if (stdin.isTTY) stdin.setRawMode(isOurs);
  };
  const reset = (): void => {
    shown = [];
    stdout.write(CLEAR_SCREEN);
    onReset();
  };
  const suspend = (): void => {
    if (process.platform === 'win32') return;
    use(false);
    // This returns once the shell has brought the job back.
    process.kill(0, 'SIGTSTP');
    use(true);
    reset();
  };
  use(true);
  stdout.write(CLEAR_SCREEN);
  exitOnSignals(() => stdout.write(LEAVE));
  stdout.on('resize', reset);
  if (stdin.isTTY) listenForKeys(onKey, suspend);

  return (lines) => {
    let changes = '';
    for (let row = 0; row < Math.max(lines.length, shown.length); row++) {
      const line = lines[row] ?? '';
      if (line !== (shown[row] ?? '')) changes += `\x1b[${row + 1};1H${CLEAR_LINE}${line}`;
    }
    shown = lines;
    if (changes) stdout.write(changes);
  };
}
