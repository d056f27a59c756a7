import * as z from 'zod/mini';
import { readLine } from '../triggers/json-line.ts';
import type { Resumer, Standing } from '../triggers/resumer.ts';
import { draftOn } from './prompt-box.ts';

const BYPASS = 'bypassPermissions';
const EDITING_MODES = ['acceptEdits', 'auto', BYPASS];
const MODES = [...EDITING_MODES, 'default', 'dontAsk', 'plan'];
/** These open a menu, switch the box to another mode, or make Enter do something else. */
const NOT_TYPABLE = /^\s*[/!#&?]|\p{Cc}|(\\|(^|\s)[@/]\S*)$|^.{501}/u;
const NOT_A_PROMPT =
  /^(<(command-|local-command-|task-notification|bash-stdout|system-reminder)|\[Request interrupted)/;

const record = z.object({
  type: z.string(),
  permissionMode: z.optional(z.string()),
  isMeta: z.optional(z.boolean()),
  isSidechain: z.optional(z.boolean()),
  isCompactSummary: z.optional(z.boolean()),
  isApiErrorMessage: z.optional(z.boolean()),
  message: z.optional(
    z.object({
      model: z.optional(z.string()),
      content: z.union([z.string(), z.array(z.object({ type: z.string(), text: z.optional(z.string()) }))]),
    }),
  ),
});

const result = z.object({
  type: z.literal('result'),
  is_error: z.optional(z.boolean()),
  result: z.optional(z.string()),
  permission_denials: z.optional(z.array(z.object({ tool_name: z.string() }))),
});

const standingOf = (mode: string): Standing => ({
  mode,
  unchecked: mode === BYPASS,
  blocksEdits: !EDITING_MODES.includes(mode),
  hasQueue: false,
  hasGoal: false,
});

export const claudeResumer: Resumer = {
  program: 'claude',
  rootVariable: 'CLAUDE_CONFIG_DIR',
  usualFolder: '.claude',
  uncheckedNote: null,
  reopen: (id) => ['--resume', id],
  draftOn,

  async standing(lines) {
    for await (const line of lines) {
      const found = line.includes('"permissionMode"') ? readLine(record, line) : null;
      const mode = found?.isSidechain ? undefined : found?.permissionMode;
      if (mode) return standingOf(MODES.includes(mode) ? mode : 'default');
    }
    return standingOf('default');
  },

  route({ session, standing, message, skipApprovals }) {
    if (session.open === null) return 'maybe-open';
    if (session.open) return NOT_TYPABLE.test(message) ? 'open-untypable' : { kind: 'keys' };
    // Without the flag, a resumed run does not get the session's mode back.
    const mode = skipApprovals ? BYPASS : standing.mode;
    const args = ['-p', '--resume', session.id, '--permission-mode', mode, '--output-format', 'json'];
    return { kind: 'command', args, stdin: message };
  },

  markOf(line) {
    const found = readLine(record, line);
    if (!found?.message || found.isSidechain || found.isMeta || found.isCompactSummary) return null;
    const { model, content } = found.message;
    if (found.type === 'assistant') return found.isApiErrorMessage || model === '<synthetic>' ? null : 'output';
    const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    const isTyped = blocks.every(({ type, text }) => type !== 'tool_result' && !NOT_A_PROMPT.test(text ?? ''));
    return found.type === 'user' && isTyped ? 'prompt' : null;
  },

  report(stdout, stderr) {
    const found = readLine(result, stdout.trim().split('\n').at(-1) ?? '');
    return {
      denied: [...new Set(found?.permission_denials?.map(({ tool_name }) => tool_name))],
      error: found ? (found.is_error ? (found.result ?? 'The run failed') : null) : stderr.trim() || null,
      refusedAsOpen: false,
    };
  },
};
