import { useEffect, useState } from 'preact/hooks';
import { SECOND } from '../core/time.ts';

/** The time. The component is drawn again each second while its window shows. */
export function useNow(): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTick(Date.now()), SECOND);
    return () => clearInterval(timer);
  }, []);
  return Date.now();
}
