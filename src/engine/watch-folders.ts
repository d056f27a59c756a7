import { watch } from 'chokidar';

/**
 * Calls back at each change in a few small folders, which need not exist yet. Events are only
 * hints, and every caller also polls, so a folder that cannot be watched is no error.
 */
export function watchFolders(folders: string[], onChange: () => void, onFailure: () => void = () => {}): () => void {
  const watcher = watch(folders, { ignoreInitial: true, depth: 0, atomic: false, ignored: /\.key$/ });
  watcher.on('all', onChange).on('ready', onChange).on('error', onFailure);
  return () => void watcher.close();
}
