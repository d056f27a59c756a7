import { useRef, useState } from 'preact/hooks';
import type { Reply } from '../../ui/ipc/bridge.ts';
import type { Intent } from '../../ui/ipc/intents.ts';

interface Request {
  /** Null if the one before is still under way: a double click must not make two triggers or two runs. */
  send: (intent: Intent) => Promise<Reply | null>;
  busy: boolean;
  refusal: string | null;
}

export function useRequest(): Request {
  const isSending = useRef(false);
  const [state, setState] = useState<Omit<Request, 'send'>>({ busy: false, refusal: null });
  async function send(intent: Intent): Promise<Reply | null> {
    if (isSending.current) return null;
    isSending.current = true;
    setState({ busy: true, refusal: null });
    const reply = await window.bridge.send(intent);
    isSending.current = false;
    setState({ busy: false, refusal: reply.ok ? null : reply.message });
    return reply;
  }
  return { send, ...state };
}
