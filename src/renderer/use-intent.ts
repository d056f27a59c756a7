import { useRef, useState } from 'preact/hooks';
import type { Message } from '../core/messages/message.ts';
import type { Reply } from '../ui/ipc/bridge.ts';
import type { Intent } from '../ui/ipc/intents.ts';
import { words } from './words.ts';

export type Send = <Sent extends Intent>(intent: Sent) => Promise<Reply<Sent> | null>;

interface Sender {
  /** Null if the same intent is still under way: a double click must not act twice. */
  send: Send;
  busy: boolean;
  /** Why the last one failed. */
  refusal: string | null;
  cause: Message | null;
  /** Forgets the refusal, once its cause has gone. */
  clear(): void;
}

/** How a page asks something of the app. */
export function useIntent(): Sender {
  const underWay = useRef(new Set<string>()).current;
  const [state, setState] = useState<Pick<Sender, 'busy' | 'cause'>>({ busy: false, cause: null });
  const send: Send = async (intent) => {
    const key = JSON.stringify(intent);
    if (underWay.has(key)) return null;
    underWay.add(key);
    setState({ busy: true, cause: null });
    const reply = await window.bridge.send(intent);
    underWay.delete(key);
    setState({ busy: underWay.size > 0, cause: reply.ok ? null : reply.cause });
    return reply;
  };
  return {
    send,
    ...state,
    refusal: state.cause && words().say(state.cause),
    clear: () => setState((before) => (before.cause ? { ...before, cause: null } : before)),
  };
}
