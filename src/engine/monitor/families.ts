import type { FollowedSession } from '../../core/state/followed-session.ts';
import { isInUse, isSuccessor, succeeds, wasLeftFor } from '../../core/state/succession.ts';

/** Which sessions of a source work for which, and which have carried another's conversation on. */
export class Families {
  /** Each with the moment of its fork, which a copy that is still being written does not have yet. */
  private readonly successors = new Map<FollowedSession, number | null>();
  private readonly children = new Map<string, Set<FollowedSession>>();

  constructor(private readonly sessions: ReadonlyMap<string, FollowedSession>) {}

  /** Call it whenever a session's reading or signals have changed. Gives those that it has newly taken over from. */
  note(session: FollowedSession): FollowedSession[] {
    const { parentId, reading } = session;
    if (parentId) this.children.set(parentId, (this.children.get(parentId) ?? new Set()).add(session));
    const forkedAt = reading?.facts.forkedAt ?? null;
    if (!reading || !isSuccessor(reading) || this.successors.get(session) === forkedAt) return [];
    this.successors.set(session, forkedAt);
    return [...this.sessions.values()].filter((other) => other.reading && succeeds(reading, other.id, other.reading));
  }

  successorOf({ id, reading, live }: FollowedSession): string | null {
    if (!reading || isInUse(live)) return null;
    for (const { id: nextId, reading: next } of this.successors.keys()) {
      if (next && succeeds(next, id, reading) && (live.liveness !== 'alive' || wasLeftFor(next, reading)))
        return nextId;
    }
    return null;
  }

  remove(session: FollowedSession): void {
    this.successors.delete(session);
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
