import { createHash } from 'node:crypto';
import { asFields, asList, asText, type Fields } from '../../../core/json.ts';
import { type DaemonRequest, FILE_CHANGE, requestOf } from '../../../core/providers/codex/request-of.ts';
import { daemonStatusOf } from '../../../core/providers/codex/waiting.ts';
import type { Request } from '../../../core/snapshot.ts';
import { SECOND } from '../../../core/time.ts';
import { waitFor } from '../../../system/wait-for.ts';
import { DaemonClient } from './daemon.ts';

export interface Pending extends DaemonRequest {
  request: Request;
}

/** The thread comes first, so that the id alone leads back to a subagent's request. */
const idOf = ({ id, method, params }: DaemonRequest): string => {
  const identity = JSON.stringify([id, method, params.turnId, params.itemId, params.approvalId, params.startedAtMs]);
  return `${params.threadId}.${createHash('sha256').update(identity).digest('hex').slice(0, 12)}`;
};

export const threadIdIn = (requestId: string): string => requestId.split('.')[0] ?? '';

/** The daemon's requests for the threads that this connection has subscribed to. */
export class RequestWatch {
  readonly daemon: DaemonClient;
  /** By thread, in the order in which they were asked. */
  private readonly threads = new Map<string, Map<unknown, DaemonRequest & { changes?: unknown }>>();

  constructor(root: string, changed: () => void = () => {}) {
    this.daemon = new DaemonClient(root, changed, ({ id, method, params }) => {
      const fields = asFields(params);
      const waiting = this.threads.get(String(fields.threadId));
      if (!waiting) return;
      if (method === 'serverRequest/resolved') waiting.delete(fields.requestId);
      else if (id === undefined || waiting.has(id) || fields.isBlocking === false) return;
      else waiting.set(id, { id, method: String(method), params: fields });
      changed();
    });
  }

  async thread(threadId: string): Promise<Fields> {
    return asFields((await this.daemon.request('thread/read', { threadId }))?.thread);
  }

  /** Subscribes only to a thread that waits: subscribing would load any other, and keep it loaded. */
  async pendingOn(threadId: string): Promise<Pending[]> {
    const status = daemonStatusOf((await this.thread(threadId)).status);
    if (status !== 'approval' && status !== 'question') {
      this.leave(threadId);
      return [];
    }
    const waiting = this.threads.get(threadId) ?? (await this.subscribe(threadId));
    const pending: Pending[] = [];
    for (const asked of waiting.values()) {
      if (asked.method === FILE_CHANGE) asked.changes ??= await this.changesOf(threadId, asked.params.itemId);
      pending.push({ ...asked, request: requestOf(idOf(asked), asked, asked.changes) });
    }
    return pending.filter(({ id }) => waiting.has(id));
  }

  isWaiting({ id, params }: DaemonRequest): boolean {
    return this.threads.get(asText(params.threadId) ?? '')?.has(id) === true;
  }

  leave(threadId: string): void {
    if (this.threads.delete(threadId)) void this.daemon.request('thread/unsubscribe', { threadId });
  }

  private async subscribe(threadId: string): Promise<Map<unknown, DaemonRequest & { changes?: unknown }>> {
    const waiting = new Map<unknown, DaemonRequest>();
    this.threads.set(threadId, waiting);
    if (await this.daemon.request('thread/resume', { threadId, excludeTurns: true })) {
      // What waits is sent again after the reply, all at once. One more round trip sees the last of it in.
      await waitFor(() => waiting.size > 0, SECOND);
      await this.thread(threadId);
    } else this.threads.delete(threadId);
    return waiting;
  }

  /** The request names no paths. Only the page that comes with a subscription has an item that is not finished. */
  private async changesOf(threadId: string, itemId: unknown): Promise<unknown> {
    const initialTurnsPage = { limit: 1, itemsView: 'full' };
    const resumed = await this.daemon.request('thread/resume', { threadId, excludeTurns: true, initialTurnsPage });
    const items = asList(asFields(resumed?.initialTurnsPage).data).flatMap((turn) => asList(asFields(turn).items));
    return items.map(asFields).findLast(({ id }) => id === itemId)?.changes;
  }
}
