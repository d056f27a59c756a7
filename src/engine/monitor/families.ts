import type { FollowedSession } from '../../core/state/followed-session.ts';

/** Which sessions of a source work for which. */
export class Families {
  private readonly children = new Map<string, Set<FollowedSession>>();

  constructor(private readonly sessions: ReadonlyMap<string, FollowedSession>) {}

  /** Call it whenever a session's reading has changed. */
  note(session: FollowedSession): void {
    const { parentId } = session;
    if (parentId) this.children.set(parentId, (this.children.get(parentId) ?? new Set()).add(session));
  }

  remove(session: FollowedSession): void {
    const siblings = this.children.get(session.parentId ?? '');
    if (siblings?.delete(session) && siblings.size === 0) this.children.delete(session.parentId ?? '');
  }

  /** The session whose row speaks for this one: itself, or the first of its line. */
  headOf(session: FollowedSession): FollowedSession | undefined {
    const line = new Set([session]);
    for (const member of line) {
      if (member.parentId === null) return member;
      const parent = this.sessions.get(member.parentId);
      if (parent) line.add(parent);
    }
    return undefined;
  }

  /** At any depth. */
  descendantsOf(head: FollowedSession): FollowedSession[] {
    const family = new Set([head]);
    for (const { id } of family) for (const child of this.children.get(id) ?? []) family.add(child);
    return [...family].slice(1);
  }
}
