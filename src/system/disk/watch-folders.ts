import type { Stats } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { watch } from 'chokidar';

/**
 * Calls back at each change to a file directly in one of a few small folders, which need not exist yet.
 * It names the file, except once at the start. Events are only hints, and every caller also polls, so a folder that cannot be watched is no error.
 */
export function watchFolders(folders: string[], onChange: (path?: string) => void): () => void {
  // `depth: 0` would say this, but with it chokidar never looks inside a folder that is made later.
  const ignored = (path: string, stats?: Stats): boolean =>
    folders.includes(dirname(resolve(path))) && stats?.isDirectory() === true;
  const watcher = watch(folders, { ignoreInitial: true, atomic: false, ignored });
  watcher
    .on('all', (_kind, path) => onChange(path))
    .on('ready', () => onChange())
    .on('error', () => {});
  return () => void watcher.close();
}
