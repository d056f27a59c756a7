import { homedir } from 'node:os';
import { asLine } from '../../core/json.ts';
import type { Session } from '../../core/snapshot.ts';
import { isWithin, plainLine } from '../../core/text.ts';
import { HOUR } from '../../core/time.ts';
import { branchAt, type Repository, repositoryAround } from '../../system/disk/repository.ts';

const MOST_REMEMBERED = 5000;
/** Looking into one of these makes macOS ask the user, which nothing but their own action may bring about. */
const GUARDED = /^\/(Users\/[^/]+\/(Documents|Desktop|Downloads|Library)|Volumes)(\/|$)/;

/** An old session outside the home folder may lie on a disk that is asleep or gone, and is not worth a wait. */
const isAtHand = ({ open, needsYou, since }: Session, cwd: string): boolean =>
  open !== false || needsYou || Date.now() - Date.parse(since) < HOUR || isWithin(cwd, homedir());

/** Names the repository and the worktree of each row. Each folder is looked at once. */
export class Repositories {
  private readonly known = new Map<string, Repository>();

  addTo(row: Session): Session {
    const { cwd } = row;
    if (cwd === null || (process.platform === 'darwin' && GUARDED.test(cwd))) return row;
    if (!this.known.has(cwd) && isAtHand(row, cwd)) {
      if (this.known.size >= MOST_REMEMBERED) this.known.clear();
      const { repository, worktree, top } = repositoryAround(cwd);
      this.known.set(cwd, {
        repository: repository && plainLine(repository),
        worktree: worktree && plainLine(worktree),
        top,
      });
    }
    const { repository, worktree = null, top } = this.known.get(cwd) ?? {};
    if (!repository) return row;
    // Not every agent records its branch. The checkout's own is that of an open session only.
    const branch = row.branch ?? (row.open && top ? asLine(branchAt(top)) : null);
    return { ...row, repository, worktree, branch };
  }
}
