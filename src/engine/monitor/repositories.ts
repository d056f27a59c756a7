import type { Session } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import { repositoryAround } from '../../system/disk/repository.ts';

const MOST_REMEMBERED = 5000;
/** Looking into one of these makes macOS ask the user, which nothing but their own action may bring about. */
const GUARDED = /^\/(Users\/[^/]+\/(Documents|Desktop|Downloads|Library)|Volumes)(\/|$)/;

/** Names the repository and the worktree of each row. Each folder is looked at once. */
export class Repositories {
  private readonly known = new Map<string, Pick<Session, 'repository' | 'worktree'>>();

  addTo(row: Session): Session {
    const { cwd } = row;
    if (cwd === null || (process.platform === 'darwin' && GUARDED.test(cwd))) return row;
    // A closed session may lie on a disk that is asleep or gone, and is not worth a wait.
    if (!this.known.has(cwd) && (row.open !== false || row.needsYou)) {
      if (this.known.size >= MOST_REMEMBERED) this.known.clear();
      const { repository, worktree } = repositoryAround(cwd);
      this.known.set(cwd, {
        repository: repository && plainLine(repository),
        worktree: worktree && plainLine(worktree),
      });
    }
    const names = this.known.get(cwd);
    return names?.repository ? { ...row, ...names } : row;
  }
}
