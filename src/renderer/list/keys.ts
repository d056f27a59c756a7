import { useLayoutEffect } from 'preact/hooks';

/** What a key press leaves to the input method that is composing text with it. */
const COMPOSING = 229;

const all = (selector: string, within: ParentNode | null | undefined = document): HTMLElement[] => [
  ...(within?.querySelectorAll<HTMLElement>(selector) ?? []),
];

/** From nowhere, forward goes to the first and backward to the last. */
function step(stops: HTMLElement[], from: Element | null | undefined, by: number): void {
  const index = stops.indexOf(from as HTMLElement);
  stops.at(index < 0 ? Math.min(by, 0) : (index + by) % stops.length)?.focus();
}

type Moves = Record<string, (() => unknown) | undefined>;

/** Up and down move between rows. Right opens a row and left closes it; after that they move among its buttons. */
function listMoves(focused: Element | null): Moves {
  const row = focused?.closest('.row') ?? null;
  const stops = all('[data-stop]');
  const stop = row?.querySelector('[data-stop]') ?? focused;
  const sideways = (by: number) => () => {
    const [toggle] = focused === stop ? all(`.row-toggle[aria-expanded="${by < 0}"]`, row) : [];
    if (toggle) toggle.click();
    else step(all('button:enabled, input', row), focused, by);
  };
  return {
    ArrowDown: () => step(stops, stop, 1),
    ArrowUp: () => step(stops, stop, -1),
    ...(row && {
      ArrowRight: sideways(1),
      ArrowLeft: sideways(-1),
      Home: () => step(stops, null, 1),
      End: () => step(stops, null, -1),
      Delete: () => all('[data-dismiss]', row)[0]?.click(),
    }),
    ...(!focused?.matches('button, a, summary') && !row && { Enter: () => stops[0]?.click() }),
  };
}

function handleKey(event: KeyboardEvent, onEscape: () => void): void {
  if (event.defaultPrevented || event.isComposing || event.keyCode === COMPOSING) return;
  const focused = document.activeElement;
  const [filter] = all('.filter input');
  const hasOwnKeys =
    focused !== filter && focused?.matches('input, textarea, select, pre, .request-text, .row-reply, .usage');
  const moves: Moves =
    event.metaKey || event.ctrlKey
      ? {
          ',': () => window.bridge.send({ type: 'open-window', page: 'settings' }),
          ...(!hasOwnKeys && all('[data-undo]')[0] && { z: () => all('[data-undo]')[0]?.click() }),
        }
      : { Escape: onEscape, ...(!hasOwnKeys && listMoves(focused)) };
  const move = moves[event.key];
  if (move) {
    event.preventDefault();
    move();
  } else if (!hasOwnKeys && !event.metaKey && !event.ctrlKey && /^(\S|Backspace)$/u.test(event.key)) {
    // The key goes to wherever the focus is once this returns.
    filter?.focus();
  }
}

/** The keys of a page that lists sessions. */
export function useListKeys(onEscape: () => void): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => handleKey(event, onEscape);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, [onEscape]);
}
