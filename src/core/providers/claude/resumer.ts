import type { Resumer, Standing } from '../../auto-resume/resumer.ts';
import { asFields, asList, asText, parseFields } from '../../json.ts';
import { promptOn } from './prompt-box.ts';

const BYPASS = 'bypassPermissions';
const EDITING_MODES = ['acceptEdits', 'auto', BYPASS];
const MODES = [...EDITING_MODES, 'default', 'dontAsk', 'plan'];
/** These open a menu, switch the box to another mode, or make Enter do something else. */
const NOT_TYPABLE = /^\s*[/!#&?]|\p{Cc}|(\\|(^|\s)[@/]\S*)$|^.{501}/u;

const standingOf = (mode: string): Standing => ({
  mode,
  unchecked: mode === BYPASS,
  blocksEdits: !EDITING_MODES.includes(mode),
  hasQueue: false,
  hasGoal: false,
});

export const claudeResumer: Resumer = {
  program: 'claude',
  uncheckedNote: null,
  reopen: (id) => ['--resume', id],
  promptOn,

  async standing(lines) {
    for await (const line of lines) {
      const found = line.includes('"permissionMode"') ? parseFields(line) : null;
      const mode = found?.isSidechain ? null : asText(found?.permissionMode);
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

  report(stdout, stderr) {
    const result = parseFields(stdout.trim().split('\n').at(-1) ?? '');
    const failure = result?.is_error ? (asText(result.result) ?? 'The run failed') : null;
    return {
      denied: [
        ...new Set(asList(result?.permission_denials).map((denial) => asText(asFields(denial).tool_name) ?? 'a tool')),
      ],
      error: result ? failure : asText(stderr.trim()),
      refusedAsOpen: false,
    };
  },
};
