import { useState } from 'preact/hooks';
import type { TriggerRow } from '../../core/auto-resume/board.ts';
import type { Message } from '../../core/messages/message.ts';
import type { IntentOf } from '../../ui/ipc/intents.ts';
import type { Attempted } from '../../ui/ipc/trigger-intents.ts';
import { useIntent } from '../use-intent.ts';

interface Consenting {
  /** Says whether it was done. */
  attempt(intent: IntentOf<'arm' | 'resume-now' | 'send-message' | 'save-trigger'>): Promise<boolean>;
  /** The draft whose confirmation is being asked for. */
  owed: TriggerRow | null;
  /** Drops the question, and the last fault. */
  forget(): void;
  busy: boolean;
  fault: Message | null;
}

const NOTHING: Attempted = { owed: null, unsent: null };

/** For an intent that may have to be sent again, with the user's consent to a run without approvals. */
export function useConsent(): Consenting {
  const { send, busy, cause, clear } = useIntent();
  const [{ owed, unsent }, setResult] = useState(NOTHING);
  return {
    ...{ owed, busy, fault: cause ?? unsent },
    async attempt(intent) {
      const reply = await send(intent);
      if (reply) setResult(reply.ok ? reply.result : NOTHING);
      return reply?.ok === true && !reply.result.owed && !reply.result.unsent;
    },
    forget() {
      setResult(NOTHING);
      clear();
    },
  };
}
