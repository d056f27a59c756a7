import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ALLOW_DELAY } from '../../core/answers/answer.ts';
import { useView } from '../view.ts';

const LOOK_EVERY = 100;

function placeOf(element: Element | null): string {
  const box = element?.getBoundingClientRect();
  return box && !document.hidden ? [screenX + box.right, screenY + box.top].map(Math.round).join() : '';
}

interface Steady {
  /** For drawing. It may be a moment behind. */
  isSteady: boolean;
  /** For acting. */
  isSteadyNow(): boolean;
}

/** Whether an element has stayed in one place on the screen for long enough that a click on it was meant for it. */
export function useSteady(element: RefObject<Element | null>): Steady {
  const [isSteady, setSteady] = useState(false);
  const last = useRef({ place: '', since: Infinity });
  function isSteadyNow(): boolean {
    const place = placeOf(element.current);
    if (place !== last.current.place) last.current = { place, since: performance.now() };
    const isOldEnough = place !== '' && performance.now() - last.current.since >= ALLOW_DELAY;
    setSteady(isOldEnough);
    return isOldEnough;
  }
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setInterval> | undefined;
    const appear = (): void => {
      last.current = { place: '', since: Infinity };
      isSteadyNow();
      clearInterval(timer);
      // No event tells that an element has moved, or that its window has.
      if (!document.hidden) timer = setInterval(isSteadyNow, LOOK_EVERY);
    };
    appear();
    document.addEventListener('visibilitychange', appear);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', appear);
    };
  }, [useView().openings]);
  return { isSteady, isSteadyNow };
}
