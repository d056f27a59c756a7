import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Session } from '../../core/snapshot.ts';
import { isWithin } from '../../core/text.ts';
import { repositoryAround } from '../../system/disk/repository.ts';
import { orNull, statOf } from '../../system/files.ts';

const depthOf = (folder: string): number => folder.split(/[\\/]/).filter(Boolean).length;

/**
 * How far a session is from a folder: 0 in it or below it, 1 in its parent, and so on up to the top of its checkout.
 * Null for any other, and for one in a worktree that only lies inside this checkout.
 */
export function distanceFrom(here: string): (session: Session) => number | null {
  const own = repositoryAround(here);
  const home = orNull(() => realpathSync(homedir())) ?? homedir();
  const measure = (cwd: string): number | null => {
    const folder = orNull(() => realpathSync(cwd)) ?? cwd;
    if (isWithin(folder, here)) {
      const { worktree, top } = repositoryAround(folder);
      return own.top !== null && worktree !== null && !isWithin(here, top ?? here) ? null : 0;
    }
    // A session in the home folder or above it is about no one project.
    const isAbove = isWithin(here, folder) && isWithin(folder, own.top ?? folder) && !isWithin(home, folder);
    return isAbove ? depthOf(here) - depthOf(folder) : null;
  };
  const known = new Map<string, number | null>();
  return ({ cwd, host, open }) => {
    if (host !== null || cwd === null) return null;
    if (!known.has(cwd)) known.set(cwd, measure(cwd));
    const distance = known.get(cwd) ?? null;
    // A folder that is gone may have been a worktree, of which nothing is left to tell.
    return distance === null || (open === false && !statOf(cwd)) ? null : distance;
  };
}
