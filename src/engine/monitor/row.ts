import { asLine } from '../../core/json.ts';
import { type Session, sessionUid } from '../../core/snapshot.ts';
import { folderName } from '../../core/text.ts';
import { DAY, iso } from '../../core/time.ts';
import { type Label, type SourceSpec, sourceIdOf } from '../providers/provider.ts';
import type { Followed } from './followed.ts';

function isListed({ file }: Followed, row: Session, isPinned: boolean): boolean {
  if (row.open || row.pid !== null || row.state === 'working') return true;
  if (!file?.reading?.turn) return false;
  return isPinned || (!row.archived && Date.parse(row.since) > Date.now() - DAY);
}

/** A session as the snapshot lists it: while it is open or was active in the last day, unless it is pinned. */
export function rowOf(spec: SourceSpec, thread: Followed, label: Label, isPinned = false): Session | null {
  const { standing } = thread;
  if (!standing) return null;
  const { verdict, state, needsYou, live } = standing;
  const { facts = {}, turn } = thread.file?.reading ?? {};
  const source = sourceIdOf(spec);
  const cwd = facts.cwd ?? label.cwd ?? null;
  const title = label.title ?? facts.customTitle ?? facts.generatedTitle ?? label.workingTitle ?? facts.prompt;
  const isLimited = verdict.reason === 'limited';
  const row: Session = {
    provider: spec.provider,
    id: thread.id,
    title: title ?? asLine(folderName(cwd ?? '')) ?? 'New session',
    cwd,
    state,
    reason: verdict.reason,
    detail: verdict.detail,
    since: iso(verdict.since),
    resetsAt: isLimited && verdict.resetsAt ? iso(verdict.resetsAt) : null,
    uid: sessionUid(source, thread.id),
    source,
    account: spec.account,
    host: spec.host,
    branch: asLine(facts.branch),
    key: verdict.key,
    turnStartedAt: verdict.turnStartedAt ? iso(verdict.turnStartedAt) : null,
    open: live.liveness === 'unknown' ? null : live.liveness === 'alive',
    pid: live.pid,
    surface: thread.surface(label),
    archived: label.archived ?? false,
    // Only a running CLI can continue, but the user's refusal stands.
    autoContinue:
      isLimited && (live.liveness !== 'gone' || turn?.autoContinue === 'cancelled')
        ? (turn?.autoContinue ?? null)
        : null,
    needsYou,
    transcript: thread.file?.path ?? null,
  };
  return isListed(thread, row, isPinned) ? row : null;
}
