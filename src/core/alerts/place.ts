import { projectOf, type Session } from '../snapshot.ts';
import { plainLine } from '../text.ts';

type Placed = Pick<Session, 'cwd'> & Partial<Pick<Session, 'repository' | 'worktree' | 'branch' | 'account' | 'host'>>;

/** What tells a session from its neighbours. */
export interface Place {
  /** Its repository, as `shop` or from a subfolder `shop/api`; without one, its folder. Empty if that is unknown. */
  project: string;
  /** Its worktree, or else its branch. */
  checkout: string | null;
  account: string | null;
  host: string | null;
}

export function placeOf(session: Placed): Place {
  const { repository, worktree, branch, account = null, host = null } = session;
  const folder = projectOf(session);
  const names = [repository, folder !== repository && !(repository && folder === worktree) && folder];
  const checkout = worktree ?? branch;
  return {
    project: plainLine(names.filter(Boolean).join('/')),
    checkout: checkout ? plainLine(checkout) : null,
    account,
    host,
  };
}

/** Such as `shop · fix-login · work · @box`. */
export function placeText(session: Placed): string {
  const { project, checkout, account, host } = placeOf(session);
  return [project, checkout, account, host && `@${host}`].filter(Boolean).join(' · ');
}
