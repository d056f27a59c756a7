import { dirname, join } from 'node:path';
import { causeOf, failure } from '../../../../core/messages/message.ts';
import { namesIn, orNull, readFields, readText, statOf } from '../../../../system/files.ts';
import { thisInstallation } from '../../../../system/install/command-shim.ts';
import { dataFolder } from '../../../store/data-folder.ts';
import { lapseMarkOf, MANIFEST, PLUGIN_NAME, pluginFiles } from './files.ts';
import { sweep } from './mailbox.ts';

export const pathIn = (root: string): string => join(root, 'skills', PLUGIN_NAME);

export const isInstalled = (root: string): boolean => readFields(join(pathIn(root), MANIFEST))?.name === PLUGIN_NAME;

const lapseMarkIn = (root: string): string => lapseMarkOf(pathIn(root), dataFolder());

export const isWanted = (root: string): boolean => isInstalled(root) || statOf(lapseMarkIn(root)) !== null;

export const installedAt = (root: string): number | null =>
  isInstalled(root) ? statOf(pathIn(root))?.birthtimeMs || null : null;

/** The user may have a skill of their own by that name. An install that failed at once leaves only the manifest's folder. */
function refuseIfTaken(root: string): void {
  const path = pathIn(root);
  const isTaken = !isInstalled(root) && namesIn(path)?.some((name) => name !== dirname(MANIFEST));
  if (isTaken) throw failure({ code: 'plugin-folder-taken', path });
}

export async function install(root: string): Promise<void> {
  refuseIfTaken(root);
  const { mkdir, rm } = await import('node:fs/promises');
  const { writePrivately } = await import('../../../../system/disk/writing.ts');
  const folder = pathIn(root);
  try {
    for (const [name, text] of pluginFiles(folder, thisInstallation(), dataFolder())) {
      const path = join(folder, name);
      if (orNull(() => readText(path)) === text) continue;
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      await writePrivately(path, text);
    }
    await rm(lapseMarkIn(root), { force: true });
  } catch (error) {
    throw failure({ code: 'cannot-write', path: folder, cause: causeOf(error) });
  }
  sweep();
}

export async function remove(root: string): Promise<void> {
  const { rm } = await import('node:fs/promises');
  if (isInstalled(root)) await rm(pathIn(root), { recursive: true, force: true, maxRetries: 3 });
  await rm(lapseMarkIn(root), { force: true });
  sweep();
}
