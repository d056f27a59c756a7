import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { plainLine } from '../core/text.ts';
import type { Bridge, View } from '../ui/ipc/bridge.ts';

declare global {
  interface Window {
    bridge: Bridge;
  }
}

export const ViewContext = createContext<View | null>(null);

export const useView = (): View => useContext(ViewContext) as View;

/** A path as people write it, with `~` for the home folder. */
export function useShortPath(): (path: string) => string {
  const { homeFolder } = useView();
  return (path) =>
    plainLine(
      path.startsWith(homeFolder) && /^([\\/]|$)/.test(path.slice(homeFolder.length))
        ? `~${path.slice(homeFolder.length)}`
        : path,
    );
}
