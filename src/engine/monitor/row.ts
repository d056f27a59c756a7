import { asLine } from '../../core/json.ts';
import type { Session, Surface } from '../../core/snapshot.ts';
import { folderName } from '../../core/text.ts';
import { iso } from '../../core/time.ts';
import type { Standing } from '../../core/tracker.ts';
import { type Label, type SourceSpec, sourceIdOf, type Thread } from '../provider.ts';

export const surfaceOf = ({ file }: Thread, label: Label): Surface =>
  label.surface ?? file?.reading?.facts.surface ?? 'terminal';

/** A session as the snapshot lists it. */
export function rowOf(spec: SourceSpec, thread: Thread, label: Label, standing: Standing): Session {
  const { verdict, state, needsYou, live } = standing;
  const { facts = {}, turn } = thread.file?.reading ?? {};
  const source = sourceIdOf(spec);
  const cwd = facts.cwd ?? label.cwd ?? null;
  const title = label.title ?? facts.customTitle ?? facts.generatedTitle ?? label.workingTitle ?? facts.prompt;
  const isLimited = verdict.reason === 'limited';
  return {
    provider: spec.provider,
    id: thread.id,
    title: title ?? asLine(folderName(cwd ?? '')) ?? 'New session',
    cwd,
    state,
    reason: verdict.reason,
    detail: verdict.detail,
    since: iso(verdict.since),
    resetsAt: isLimited && verdict.resetsAt ? iso(verdict.resetsAt) : null,
    uid: `${source}#${thread.id}`,
    source,
    account: spec.account,
    host: spec.host,
    branch: asLine(facts.branch),
    key: verdict.key,
    turnStartedAt: verdict.turnStartedAt ? iso(verdict.turnStartedAt) : null,
    open: live.liveness === 'unknown' ? null : live.liveness === 'alive',
    pid: live.pid,
    surface: surfaceOf(thread, label),
    archived: label.archived ?? false,
    // Only a running CLI can continue, but the user's refusal stands.
    autoContinue:
      isLimited && (live.liveness !== 'gone' || turn?.autoContinue === 'cancelled')
        ? (turn?.autoContinue ?? null)
        : null,
    needsYou,
    transcript: thread.file?.path ?? null,
  };
}
