import { asLine } from '../json.ts';
import { NO_DETAILS, type Session, type Source, type Surface, sessionUid } from '../snapshot.ts';
import { folderName } from '../text.ts';
import { DAY, iso } from '../time.ts';
import type { NotedContext } from '../usage.ts';
import { backgroundOf } from './background.ts';
import { shownDetails } from './details.ts';
import type { Label, SessionReading } from './session-reading.ts';
import type { Judgement } from './tracker.ts';
import type { TurnStatus } from './turn.ts';

/** All that a row is made of. */
export interface RowInput {
  source: Source;
  id: string;
  reading: SessionReading | null;
  turn: TurnStatus | null;
  label: Label;
  judgement: Judgement;
  movedTo: string | null;
  notedContext?: NotedContext;
  now: number;
}

export const surfaceOf = (label: Label, reading: SessionReading | null): Surface =>
  label.surface ?? reading?.facts.surface ?? 'terminal';

/** Until when a row is listed: while it is open, and for a day after it was last active or its limit lifts. */
export function listedUntil(row: Session, reading: SessionReading | null, isPinned: boolean): number {
  if (row.open || row.pid !== null || row.state === 'working') return Infinity;
  // A limit can have come with the conversation from another session.
  if (!reading?.turn && row.reason !== 'limited') return 0;
  if (isPinned) return Infinity;
  return row.archived ? 0 : Math.max(Date.parse(row.since), Date.parse(row.resetsAt ?? row.since)) + DAY;
}

export function rowOf(input: RowInput): Session {
  const { source, id, reading, turn, label, judgement, movedTo, notedContext, now } = input;
  const { verdict, state, needsYou, live } = judgement;
  const { facts = {} } = reading ?? {};
  const cwd = facts.cwd ?? label.cwd ?? null;
  const title = label.title ?? facts.customTitle ?? facts.generatedTitle ?? label.workingTitle ?? facts.prompt;
  const isLimited = verdict.reason === 'limited';
  const hasPlanned = (reading?.details?.plannedAt ?? 0) > (turn?.startedAt ?? Infinity);
  const offersPlan = hasPlanned && verdict.reason === 'done' && live.liveness === 'alive';
  return {
    provider: source.provider,
    id,
    title: title ?? asLine(folderName(cwd ?? '')) ?? '',
    cwd,
    state,
    reason: verdict.reason,
    detail: verdict.detail,
    since: iso(verdict.since),
    resetsAt: isLimited && verdict.resetsAt ? iso(verdict.resetsAt) : null,
    uid: sessionUid(source.id, id),
    source: source.id,
    account: source.account,
    host: source.host,
    branch: asLine(facts.branch),
    key: verdict.key,
    turnStartedAt: verdict.turnStartedAt ? iso(verdict.turnStartedAt) : null,
    open: live.liveness === 'unknown' ? null : live.liveness === 'alive',
    pid: live.pid,
    surface: surfaceOf(label, reading),
    archived: label.archived ?? false,
    // Only a running CLI can continue, but the user's refusal stands.
    autoContinue:
      isLimited && (live.liveness !== 'gone' || turn?.autoContinue === 'cancelled')
        ? (verdict.autoContinue ?? turn?.autoContinue ?? null)
        : null,
    needsYou,
    transcript: reading?.path ?? null,
    ...NO_DETAILS,
    ...shownDetails(reading?.details, turn, notedContext),
    note: verdict.note ?? (offersPlan ? { code: 'plan-offered' } : null),
    request: verdict.request ?? null,
    background: backgroundOf(reading, live, verdict.subagents ?? [], now),
    movedTo: verdict.reason === 'closed' ? movedTo : null,
    dialogOpen: live.dialogOpen ?? offersPlan,
    automatic: turn?.automatic ?? false,
    errorKind: verdict.reason === 'error' ? (verdict.errorKind ?? 'other') : null,
  };
}
