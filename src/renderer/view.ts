import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { SortedRows } from '../core/combine.ts';
import type { ProviderInfo } from '../core/snapshot.ts';
import { plainLine } from '../core/text.ts';
import type { Bridge, View, ViewFields, ViewUpdate } from '../ui/ipc/bridge.ts';

declare global {
  interface Window {
    bridge: Bridge;
  }
}

const rows = new SortedRows();
const fields = {} as ViewFields;

/** The view after an update. Whatever did not change is the same object as before. */
export function viewAfter(update: ViewUpdate): View {
  Object.assign(fields, update.fields);
  rows.apply(update.rows);
  return { ...fields, snapshot: { ...fields.snapshot, sessions: rows.list } };
}

/** These never change, so a part that needs no more of the view is not drawn again with it. */
export const providers = (): ProviderInfo[] => fields.providers;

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
