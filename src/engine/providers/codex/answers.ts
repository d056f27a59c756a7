import { isDeepStrictEqual } from 'node:util';
import type { Answer } from '../../../core/answers/answer.ts';
import { firstOf, withObstacle } from '../../../core/answers/request.ts';
import { asFields, asText, type Fields, parseFields } from '../../../core/json.ts';
import { failure } from '../../../core/messages/message.ts';
import { resultOf } from '../../../core/providers/codex/request-of.ts';
import type { Source } from '../../../core/snapshot.ts';
import { SECOND } from '../../../core/time.ts';
import { waitFor } from '../../../system/wait-for.ts';
import type { Answerer, RequestReader } from '../answerer.ts';
import { lastRecordsWith } from '../jsonl/records.ts';
import { hasDaemonSocket } from './daemon-transport.ts';
import type { Pending, RequestWatch } from './request-watch.ts';

/** For a daemon that was there, and then too slow. */
const RETRY_AFTER = 5 * SECOND;
const CONFIRM_WITHIN = 5 * SECOND;
/** A refusal that came first shows itself within this long. */
const REFUSAL_SHOWS = 200;

function openRequests({ root }: Source, changed: () => void): RequestReader {
  let watch: RequestWatch | undefined;
  const threadsOf = new Map<string, string[]>();
  let retry: NodeJS.Timeout | undefined;
  let isClosed = false;
  const disconnect = (): void => {
    clearTimeout(retry);
    watch?.daemon.close();
  };
  return {
    async requestOf(session, askers) {
      if (!watch && !hasDaemonSocket(root)) return session.request && withObstacle(session.request, 'unreachable');
      // The WebSocket library is slow to load.
      const { RequestWatch } = await import('./request-watch.ts');
      if (isClosed) return null;
      if (!watch || watch.daemon.isClosed) watch = new RequestWatch(root, () => watch?.daemon.hasAnswered && changed());
      const current = watch;
      const threads = askers.flatMap(({ id, reading }) =>
        id && (id === session.id || !reading?.turn?.ending) ? id : [],
      );
      threadsOf.set(session.id, [...new Set([...(threadsOf.get(session.id) ?? []), ...threads])]);
      const pending = (await Promise.all(threads.map((id) => current.pendingOn(id)))).flat();
      // The terminal does not hear that a subagent's request has been resolved.
      const first = firstOf(
        pending.map(({ request, params }) =>
          params.threadId === session.id ? request : { ...request, staysInTerminal: true },
        ),
      );
      if (current.daemon.isClosed && current.daemon.hasAnswered && threadsOf.size > 0 && !isClosed) {
        clearTimeout(retry);
        retry = setTimeout(changed, RETRY_AFTER);
      }
      if (first || !session.request) return first;
      // A daemon that runs the thread and has no request for it has just been answered.
      const isElsewhere = (asFields((await current.thread(session.id)).status).type ?? 'notLoaded') === 'notLoaded';
      return isElsewhere ? withObstacle(session.request, 'unreachable') : null;
    },
    release(id) {
      for (const thread of threadsOf.get(id) ?? []) watch?.leave(thread);
      threadsOf.delete(id);
      if (threadsOf.size === 0) disconnect();
    },
    close() {
      isClosed = true;
      disconnect();
    },
  };
}

/** What the model was given for a question. Undefined until that has been written. */
function answersIn(rollout: string, callId: string): Fields | undefined {
  const output = lastRecordsWith(rollout, [callId])
    .map(({ payload }) => asFields(payload))
    .find(({ type }) => type === 'function_call_output');
  return output && (parseFields(asText(output.output) ?? '') ?? {});
}

/** The daemon says that a request is resolved, but not by whom. What happens next shows whose answer it took. */
async function send(watch: RequestWatch, pending: Pending, answer: Answer): Promise<void> {
  const { threadId, itemId } = pending.params;
  const rollout = answer.kind === 'choose' ? asText((await watch.thread(String(threadId))).path) : null;
  if (!watch.isWaiting(pending)) throw failure({ code: 'request-gone' });
  let end: 'declined' | 'ran' | 'interrupted' | undefined;
  watch.daemon.listen(({ method, params }) => {
    const { item, turn, threadId: about } = asFields(params);
    if (about !== threadId) return;
    if (method === 'turn/completed' && asFields(turn).status === 'interrupted') end = 'interrupted';
    if (method === 'item/completed' && asFields(item).id === itemId)
      end ??= asFields(item).status === 'declined' ? 'declined' : 'ran';
  });
  const result = resultOf(pending, answer);
  watch.daemon.reply(pending.id, result);
  if (!(await waitFor(() => !watch.isWaiting(pending), CONFIRM_WITHIN))) throw failure({ code: 'answer-unconfirmed' });

  const isOurs = async (): Promise<boolean | null> => {
    if (answer.kind === 'allow') return ((await waitFor(() => end, REFUSAL_SHOWS)) ?? 'ran') === 'ran';
    if (answer.kind === 'deny') return (await waitFor(() => end, CONFIRM_WITHIN)) && end === 'declined';
    const given = await waitFor(() => answersIn(rollout ?? '', String(itemId)), CONFIRM_WITHIN);
    return given && isDeepStrictEqual(given, result);
  };
  const verdict = await isOurs();
  if (!verdict) throw failure({ code: verdict === null ? 'answer-unconfirmed' : 'answered-elsewhere' });
}

export const codexAnswerer: Answerer = {
  openRequests,
  async find(_session, { root }, requestId) {
    const { RequestWatch, threadIdIn } = await import('./request-watch.ts');
    const watch = new RequestWatch(root);
    const close = (): void => watch.daemon.close();
    const pending = (await watch.pendingOn(threadIdIn(requestId))).find(({ request }) => request.id === requestId);
    if (pending) return { request: pending.request, send: (answer) => send(watch, pending, answer), close };
    close();
    return null;
  },
};
