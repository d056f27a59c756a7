import './request.css';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Answer } from '../../core/answers/answer.ts';
import type { Request, Session } from '../../core/snapshot.ts';
import { useIntent } from '../use-intent.ts';
import { words } from '../words.ts';
import { showOutcome, useOutcome } from './answer-outcome.tsx';
import { Approval } from './approval.tsx';
import { ObstacleNote } from './obstacle-note.tsx';
import { Questions } from './questions.tsx';
import { useShortcuts } from './use-shortcuts.ts';

function Panel({ session, request }: { session: Session; request: Request }): VNode {
  const panel = useRef<HTMLDivElement>(null);
  const { send, busy } = useIntent();
  const { uid } = session;
  useShortcuts(panel);
  async function onAnswer(answer: Answer): Promise<void> {
    // These controls are about to go, and the focus would go with them.
    if (panel.current?.contains(document.activeElement))
      panel.current.closest('.row')?.querySelector<HTMLElement>('[data-stop]')?.focus();
    showOutcome(uid, undefined);
    const reply = await send({ type: 'answer', uid, request: request.id, answer });
    if (reply)
      showOutcome(uid, { requestId: request.id, message: reply.ok ? reply.result : reply.cause, isTaken: reply.ok });
  }
  const props = { request, isBusy: busy, onAnswer };
  return (
    <div class="request" ref={panel} aria-busy={busy}>
      {request.questions?.length ? <Questions {...props} /> : <Approval {...props} cwd={session.cwd} />}
      {!request.answerable && request.obstacle && <ObstacleNote session={session} obstacle={request.obstacle} />}
      {request.answerable && request.staysInTerminal && <p class="request-note">{words().answers.staysInTerminal}</p>}
      {request.others?.length ? <p class="request-note">{words().answers.moreWaiting(request.others.length)}</p> : null}
    </div>
  );
}

/** A session's whole request, with the means to answer it. Nothing that was typed, read or waited for carries over to the next. */
export function RequestPanel({ session }: { session: Session }): VNode | null {
  const { request } = session;
  const outcome = useOutcome(session.uid);
  // The outcome takes its place. Below it, it would push the other rows down.
  if (outcome?.isTaken && outcome.requestId === request?.id) return null;
  const isEmpty = !request || (request.text === null && !request.tool && !request.obstacle);
  return isEmpty ? null : <Panel key={`${request.id} ${request.text}`} session={session} request={request} />;
}
