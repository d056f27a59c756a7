import { useLayoutEffect } from 'preact/hooks';
import { SECOND } from '../core/time.ts';
import type { Size } from '../ui/placement.ts';

/** Keeps the window the size of what `measure` finds, whenever one of the `watched` elements changes size. */
export function useFit(watched: string, measure: () => Size, isHeld = false): void {
  useLayoutEffect(() => {
    let actedAt = -Infinity;
    const noteAct = (): void => {
      actedAt = performance.now();
    };
    const fit = (): void => {
      const { width, height } = measure();
      // What the user has just opened needs its room, held or not.
      const staysPut = isHeld && performance.now() - actedAt > SECOND;
      void window.bridge.send({ type: 'fit', width: Math.ceil(width), height: Math.ceil(height), isHeld: staysPut });
    };
    // An observer is silent until the window shows, which is too late for the first size.
    fit();
    const observer = new ResizeObserver(fit);
    for (const element of document.querySelectorAll(watched)) observer.observe(element);
    const listening = new AbortController();
    for (const type of ['click', 'keydown'])
      document.addEventListener(type, noteAct, { capture: true, signal: listening.signal });
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [watched, measure, isHeld]);
}
