import { dirname, join } from 'node:path';
import type { Answer } from '../../../../core/answers/answer.ts';
import { withObstacle } from '../../../../core/answers/request.ts';
import { asFields, asText, type Fields } from '../../../../core/json.ts';
import { ANSWER_WORDS, resultOf, subjectOf } from '../../../../core/providers/claude/answer-records.ts';
import { editedText, type HookCall, hookOutputOf, requestOf } from '../../../../core/providers/claude/request-of.ts';
import { SECOND } from '../../../../core/time.ts';
import { orNull, readText, signatureOf, statOf } from '../../../../system/files.ts';
import { isRunning } from '../../../../system/processes/processes.ts';
import { waitFor } from '../../../../system/wait-for.ts';
import { leaderPid } from '../../../leader.ts';
import { lastRecordsWith } from '../../jsonl/records.ts';
import { announce, awaitLetter, cliOf, type Hook, PROMPT_LAG, waitOf } from './mailbox.ts';

const LOOK_EVERY = 250;
/** A subagent's prompt that opened this close to its hook's start is taken for its own. */
const SAME_MOMENT = 500;

async function diffOf(call: HookCall): Promise<string | null> {
  const path = asText(call.input.file_path);
  if (!path || !['Write', 'Edit', 'MultiEdit'].includes(call.tool)) return null;
  const isNew = statOf(path) === null;
  const stored = isNew ? '' : orNull(() => readText(path));
  // The CLI edits a file as if its lines ended in line feeds, and puts their endings back.
  const before = call.tool === 'Write' ? stored : (stored?.replaceAll('\r\n', '\n') ?? null);
  const after = before === null ? null : editedText(before, call);
  if (before === null || after === null) return null;
  const { structuredPatch } = await import('diff');
  const patch = structuredPatch(path, path, before, after, '', '', { context: 2, timeout: SECOND });
  const hunks = patch?.hunks.map(
    (hunk) => `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@\n${hunk.lines.join('\n')}\n`,
  );
  return hunks ? `--- ${isNew ? '/dev/null' : path}\n+++ ${path}\n${hunks.join('')}` : null;
}

/**
 * Waits only beside a prompt that the terminal shows too, so it cannot hold the agent up.
 * A background subagent's prompt is not shown until the hook has ended, so that is given no time to appear.
 */
async function waitBeside(hook: Hook, isSubagent: boolean): Promise<number | null> {
  const began = await waitFor(() => waitOf(cliOf(hook)), isSubagent ? 0 : PROMPT_LAG / 2);
  return began !== null && isSubagent && began < hook.startedAt - SAME_MOMENT ? null : began;
}

/** `PermissionRequest`. Gives what to print, which is nothing unless the user answered from here. */
export async function answerRequest(self: Hook, event: Fields, isInstalled: () => boolean): Promise<string> {
  const leader = leaderPid();
  if (leader === null) return '';
  const agentId = asText(event.agent_id);
  const waitBegan = await waitBeside(self, agentId !== null);
  const call = { tool: asText(event.tool_name) ?? '', input: asFields(event.tool_input), cwd: asText(event.cwd) };
  const whole = requestOf(self.name.slice(self.sessionId.length + 1), call, await diffOf(call));
  const request = waitBegan === null ? withObstacle(whole, 'must-not-wait') : whole;
  const main = asText(event.transcript_path) ?? '';
  const transcript = agentId ? join(dirname(main), self.sessionId, 'subagents', `agent-${agentId}.jsonl`) : main;
  const subject = subjectOf(call);
  const hook = { ...self, asked: { request, subject, transcript, waitBegan } };
  if (waitBegan === null) {
    announce(hook);
    return '';
  }

  // With two prompts queued, the registry says nothing when the first is answered in the terminal.
  let read = signatureOf(statOf(transcript));
  const hasResult = (): boolean => {
    const before = read;
    read = signatureOf(statOf(transcript));
    return (
      read !== before && resultOf(lastRecordsWith(transcript, ANSWER_WORDS), subject, self.startedAt) !== undefined
    );
  };
  const isWanted = (): boolean => (isRunning(leader) || leaderPid() !== null) && isInstalled();
  const state = async (): Promise<'open' | 'over'> =>
    waitOf(cliOf(hook)) === waitBegan && isWanted() && !hasResult() ? 'open' : 'over';
  const letter = await awaitLetter(hook, state, LOOK_EVERY);
  // The terminal goes on asking, so the request keeps its id and its text for when the app is back.
  if (!letter && !isWanted() && isInstalled() && waitOf(cliOf(hook)) === waitBegan)
    announce({ ...hook, asked: { ...hook.asked, request: withObstacle(request, 'needs-app'), waitBegan: null } });
  return letter && request.answerable ? JSON.stringify(hookOutputOf(call, letter as Answer)) : '';
}
