import { asFields, asList } from '../../../core/json.ts';
import { DaemonClient } from './daemon.ts';

/** Does what Esc does, for a thread that Codex's daemon runs. Returns whether it did. */
export async function interruptTurn(root: string, threadId: string): Promise<boolean> {
  const daemon = new DaemonClient(root);
  try {
    const turns = await daemon.request('thread/turns/list', { threadId, limit: 1 });
    const turnId = asFields(asList(turns?.data)[0]).id;
    return (await daemon.request('turn/interrupt', { threadId, turnId })) !== null;
  } finally {
    daemon.close();
  }
}
