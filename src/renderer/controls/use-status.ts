import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import { SECOND } from '../../core/time.ts';
import type { Intent } from '../../ui/ipc/intents.ts';
import { useIntent } from '../use-intent.ts';
import { words } from '../words.ts';

export type Act = (intent: Intent) => Promise<void>;

export interface Status {
  text: string;
  /** What takes back the thing that was done. */
  undo?: Intent;
}

const SHOW_FOR = 10 * SECOND;

/** Sends intents, and keeps for a while what the last one had to say. `act` is always the same function. */
export function useStatus(): [status: Status | null, act: Act] {
  const [status, setStatus] = useState<Status | null>(null);
  const { send } = useRef(useIntent()).current;
  useEffect(() => {
    const timer = status ? setTimeout(() => setStatus(null), SHOW_FOR) : undefined;
    return () => clearTimeout(timer);
  }, [status]);
  const act: Act = useCallback(
    async (intent) => {
      const reply = await send(intent);
      if (!reply) return;
      if (!reply.ok) setStatus({ text: reply.message });
      else if (intent.type === 'dismiss')
        setStatus({ text: words().app.list.dismissed(intent.uids.length), undo: { ...intent, type: 'undo-dismiss' } });
      else setStatus(typeof reply.result === 'string' ? { text: reply.result } : null);
    },
    [send],
  );
  return [status, act];
}
