import { basename, dirname, join, resolve } from 'node:path';
import { orNull, readText, statOf } from '../files.ts';

export interface Repository {
  repository: string | null;
  /** The name of a linked worktree's folder. */
  worktree: string | null;
  /** The top folder of the checkout. */
  top: string | null;
}

const linkIn = (folder: string): string | undefined =>
  /^gitdir: *(.+?)\s*$/m.exec(orNull(() => readText(join(folder, '.git'))) ?? '')?.[1];

/** The git repository around a folder, from its `.git` alone. A linked worktree has a file there, which names the main one. */
export function repositoryAround(folder: string): Repository {
  const git = statOf(join(folder, '.git'));
  if (!git || (git.isDirectory() && !statOf(join(folder, '.git', 'HEAD'))))
    return dirname(folder) === folder
      ? { repository: null, worktree: null, top: null }
      : repositoryAround(dirname(folder));
  const link = git.isFile() && linkIn(folder);
  const common =
    link && /^(.+?)(?:[\\/]\.(?:git|bare)|\.git)?[\\/]worktrees[\\/][^\\/]+$/.exec(resolve(folder, link))?.[1];
  return { repository: basename(common || folder), worktree: common ? basename(folder) : null, top: folder };
}

/** The branch that a checkout is on, from its top folder. Null for a detached head. */
export function branchAt(top: string): string | null {
  const git = resolve(top, linkIn(top) ?? '.git');
  return /^ref: refs\/heads\/(.+?)\s*$/.exec(orNull(() => readText(join(git, 'HEAD'))) ?? '')?.[1] ?? null;
}
