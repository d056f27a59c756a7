import './request.css';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Message } from '../../core/messages/message.ts';
import { SECOND } from '../../core/time.ts';
import { useView } from '../view.ts';
import { words } from '../words.ts';

interface Outcome {
  requestId: string;
  message: Message;
  isTaken: boolean;
}

/** An answer's outcome often comes after its request, and the panel that sent it, have gone. */
const outcomes = new Map<string, Outcome>();
const listeners = new Set<(uid: string) => void>();

export function showOutcome(uid: string, outcome: Outcome | undefined): void {
  if (outcome) outcomes.set(uid, outcome);
  else outcomes.delete(uid);
  for (const listener of listeners) listener(uid);
  const hide = (): unknown => outcomes.get(uid) === outcome && showOutcome(uid, undefined);
  if (outcome) setTimeout(hide, (outcome.isTaken ? 4 : 20) * SECOND);
}

/** Under the session's next request, a bare "Allowed" would seem to be about that one. */
function OutcomeLine({ uid, requestId, message, isTaken }: Outcome & { uid: string }): VNode {
  const request = useView().snapshot.sessions.find((session) => session.uid === uid)?.request;
  const isPast = Boolean(request) && request?.id !== requestId;
  const text = words().say(message);
  return (
    <p class="answer-outcome" role={isTaken ? 'status' : 'alert'} data-past={isPast}>
      {isPast ? words().answers.previousRequest(text) : text}
    </p>
  );
}

export function useOutcome(uid: string): Outcome | undefined {
  const [outcome, setOutcome] = useState(outcomes.get(uid));
  useLayoutEffect(() => {
    const listener = (changed: string): unknown => changed === uid && setOutcome(outcomes.get(uid));
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, [uid]);
  return outcome;
}

/** For a while, what became of the last answer to a session. */
export function AnswerOutcome({ uid }: { uid: string }): VNode | null {
  const outcome = useOutcome(uid);
  return outcome ? <OutcomeLine uid={uid} {...outcome} /> : null;
}
