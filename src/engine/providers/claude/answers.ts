import type { Answer } from '../../../core/answers/answer.ts';
import { asFields } from '../../../core/json.ts';
import { failure } from '../../../core/messages/message.ts';
import { ANSWER_WORDS, resultOf, tookHookDecision } from '../../../core/providers/claude/answer-records.ts';
import { SECOND } from '../../../core/time.ts';
import { signatureOf, statOf } from '../../../system/files.ts';
import { waitFor } from '../../../system/wait-for.ts';
import type { Answerer } from '../answerer.ts';
import { lastRecordsWith } from '../jsonl/records.ts';
import { install, isInstalled, isWanted, pathIn, remove } from './plugin/install.ts';
import { cliOf, handOver, waitOf } from './plugin/mailbox.ts';
import { type AskingHook, askingHooksOf, openRequests } from './request-reader.ts';

const CONFIRM_WITHIN = 10 * SECOND;
/** The transcript can lag this far behind the registry. */
const RECORD_LAG = SECOND;

/** The terminal asks too, and the first answer wins. The transcript shows whose that was. */
async function send(hook: AskingHook, answer: Answer): Promise<void> {
  const { request, transcript, subject, waitBegan } = hook.asked;
  const sentAt = Date.now();
  if (!(await handOver(hook, answer))) throw failure({ code: 'request-gone' });

  let read = '';
  const recorded = (): 'ours' | 'theirs' | null => {
    const before = read;
    read = signatureOf(statOf(transcript));
    if (read === before) return null;
    const records = lastRecordsWith(transcript, ANSWER_WORDS);
    if (tookHookDecision(records, answer.kind === 'deny' ? 'deny' : 'allow', sentAt)) return 'ours';
    const result = resultOf(records, subject, hook.startedAt);
    return result ? (asFields(result.permissionDecision).source === 'hook' ? 'ours' : 'theirs') : null;
  };
  const hasMovedOn = (): boolean => waitOf(cliOf(hook)) !== waitBegan;
  const first = await waitFor(() => recorded() ?? hasMovedOn(), CONFIRM_WITHIN);
  // Nothing is written of an allowed call until it ends, while a refusal is written at once.
  const mayRunLong = answer.kind === 'allow' && request.kind !== 'plan';
  const verdict = first === true ? await waitFor(recorded, mayRunLong ? RECORD_LAG : 3 * RECORD_LAG) : first;
  const isRunning = first === true && verdict === null && mayRunLong && cliOf(hook) !== null;
  if (verdict !== 'ours' && !isRunning) throw failure({ code: verdict ? 'answered-elsewhere' : 'answer-unconfirmed' });
}

export const claudeAnswerer: Answerer = {
  openRequests,
  async find(session, _source, requestId) {
    const hook = askingHooksOf(session).find(({ asked }) => asked.request.id === requestId);
    return hook ? { request: hook.asked.request, send: (answer) => send(hook, answer) } : null;
  },
  plugin: {
    pathIn,
    isInstalled,
    isWanted,
    install,
    remove,
    runHook: async (...args) => (await import('./plugin/run-hook.ts')).runHook(...args),
  },
};
