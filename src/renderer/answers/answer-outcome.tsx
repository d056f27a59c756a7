import './request.css';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Message } from '../../core/messages/message.ts';
import { SECOND } from '../../core/time.ts';
import { words } from '../words.ts';

interface Outcome {
  message: Message;
  isTaken: boolean;
}

/** An answer's outcome often comes after its request, and the panel that sent it, have gone. */
const outcomes = new Map<string, Outcome>();
const listeners = new Map<string, (outcome: Outcome | undefined) => void>();

export function showOutcome(uid: string, outcome: Outcome | undefined): void {
  if (outcome) outcomes.set(uid, outcome);
  else outcomes.delete(uid);
  listeners.get(uid)?.(outcome);
  const hide = (): unknown => outcomes.get(uid) === outcome && showOutcome(uid, undefined);
  if (outcome) setTimeout(hide, (outcome.isTaken ? 4 : 20) * SECOND);
}

/** For a while, what became of the last answer to a session. */
export function AnswerOutcome({ uid }: { uid: string }): VNode | null {
  const [outcome, setOutcome] = useState(outcomes.get(uid));
  useLayoutEffect(() => {
    listeners.set(uid, setOutcome);
    return () => void (listeners.get(uid) === setOutcome && listeners.delete(uid));
  }, [uid]);
  if (!outcome) return null;
  return (
    <p class="answer-outcome" role={outcome.isTaken ? 'status' : 'alert'}>
      {words().say(outcome.message)}
    </p>
  );
}
