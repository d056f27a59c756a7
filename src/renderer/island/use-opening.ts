import { useEffect, useRef, useState } from 'preact/hooks';

/** A pointer that only passes opens nothing, and a window that changes size seems to lose the pointer for a moment. */
const SETTLE = 150;

interface Opening {
  isOpen: boolean;
  /** It stays closed until the pointer has left and come back. */
  close(): void;
  onPointerEnter(): void;
  onPointerLeave(): void;
}

const isTypedIn = (): boolean => document.hasFocus() && document.querySelector('.island-panel :focus-visible') !== null;

/** The island is open under the pointer, and after that for as long as the keyboard is at work in it. */
export function useOpening(onLeft: () => void): Opening {
  const [state, setState] = useState<'away' | 'pointed-at' | 'typed-in' | 'closed'>('away');
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const soon = (change: () => void): void => {
    clearTimeout(timer.current);
    timer.current = setTimeout(change, SETTLE);
  };
  useEffect(() => {
    const onBlur = (): void => setState((before) => (before === 'typed-in' ? 'away' : before));
    window.addEventListener('blur', onBlur);
    return () => window.removeEventListener('blur', onBlur);
  }, []);
  return {
    isOpen: state === 'pointed-at' || state === 'typed-in',
    close: () => setState((before) => (before === 'typed-in' ? 'away' : 'closed')),
    onPointerEnter: () => soon(() => setState((before) => (before === 'closed' ? before : 'pointed-at'))),
    onPointerLeave: () =>
      soon(() => {
        setState(isTypedIn() ? 'typed-in' : 'away');
        if (!isTypedIn()) onLeft();
      }),
  };
}
