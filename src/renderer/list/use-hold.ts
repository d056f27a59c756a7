import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

const rowsIn = (area: HTMLElement): HTMLElement[] => [...area.querySelectorAll<HTMLElement>('.row')];

/** A row that changed its height would move those below it. Only the one that the user is in may grow. */
function pinHeights(area: HTMLElement): void {
  const measured = rowsIn(area).map((row) => [row, `${row.getBoundingClientRect().height}px`] as const);
  for (const [row, height] of measured) {
    row.style.minHeight = height;
    // The offer to resume comes a moment after its row is first drawn.
    const isUnfinished = row.style.maxHeight === '' && row.querySelector('.row-resume:empty') !== null;
    row.style.maxHeight = isUnfinished || row.matches(':hover, :focus-within') ? '' : height;
  }
}

const unpin = (row: Element | null | undefined): void => row?.removeAttribute('style');

/** Whether the user is in an area, with the pointer or with the keyboard. While they are, its rows keep their heights. */
export function useHold(): [area: RefObject<HTMLElement | null>, isHeld: boolean] {
  const ref = useRef<HTMLElement>(null);
  const [isHeld, setHeld] = useState(false);
  useLayoutEffect(() => {
    const area = ref.current as HTMLElement;
    const listening = new AbortController();
    const on = (type: string, listener: (event: Event) => void): void =>
      area.addEventListener(type, listener, { signal: listening.signal });
    let hasPointer = false;
    let selected: Element | null | undefined;
    const follow = (): void => {
      selected = area.querySelector(':focus-visible')?.closest('.row');
      const holds = hasPointer || (document.hasFocus() && area.querySelector(':focus-visible, textarea') !== null);
      if (holds) pinHeights(area);
      else rowsIn(area).forEach(unpin);
      setHeld(holds);
    };
    for (const type of ['pointerover', 'pointerleave']) {
      on(type, () => {
        hasPointer = type === 'pointerover';
        follow();
      });
    }
    on('focusin', follow);
    // Only after this event does the focus reach its next element.
    on('focusout', () => setTimeout(follow));
    on('click', ({ target }) => unpin((target as Element).closest('[aria-expanded]')?.closest('.row')));
    // A control can go while it has the focus, as Allow does. The selection then stays on its row.
    const changes = new MutationObserver(() => {
      if (document.activeElement === document.body) selected?.querySelector<HTMLElement>('[data-stop]')?.focus();
      follow();
    });
    changes.observe(area, { childList: true, subtree: true });
    return () => {
      listening.abort();
      changes.disconnect();
    };
  }, []);
  return [ref, isHeld];
}

/** The value as it was when the hold began. */
export function useHeldValue<Value>(value: Value, isHeld: boolean): Value {
  const kept = useRef(value);
  if (!isHeld) kept.current = value;
  return kept.current;
}
