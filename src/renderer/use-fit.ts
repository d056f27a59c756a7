import { useLayoutEffect } from 'preact/hooks';

/** Keeps the window the size of what `measure` finds, whenever one of the `watched` elements changes size. */
export function useFit(watched: string, measure: () => { width: number; height: number }): void {
  useLayoutEffect(() => {
    const fit = (): void => {
      const { width, height } = measure();
      void window.bridge.send({ type: 'fit', width: Math.ceil(width), height: Math.ceil(height) });
    };
    // An observer is silent until the window shows, which is too late for the first size.
    fit();
    const observer = new ResizeObserver(fit);
    for (const element of document.querySelectorAll(watched)) observer.observe(element);
    return () => observer.disconnect();
  }, [watched, measure]);
}
