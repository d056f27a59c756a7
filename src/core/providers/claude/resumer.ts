import { isUuid, type Resumer, type SessionSettings } from '../../auto-resume/resumer.ts';
import { asFields, asList, asText, parseFields } from '../../json.ts';
import { promptOn, showsLimitMenu } from './prompt-box.ts';

const BYPASS = 'bypassPermissions';
const EDITING_MODES = ['acceptEdits', 'auto', BYPASS];
const MODES = [...EDITING_MODES, 'default', 'dontAsk', 'plan'];
/** These open a menu, switch the box to another mode, or make Enter do something else. */
const NOT_TYPABLE = /^\s*[/!#&?]|\p{Cc}|(\\|(^|\s)[@/]\S*)$|^.{501}/u;

/** The settings that a transcript gives, whose lines `visitBackward` hands over until it is told to stop. */
export function claudeSettings(visitBackward: (visit: (line: string) => boolean) => void): SessionSettings {
  let named: string | null = null;
  visitBackward((line) => {
    const found = line.includes('"permissionMode"') ? parseFields(line) : null;
    named = found?.isSidechain ? null : asText(found?.permissionMode);
    return named !== null;
  });
  const mode = MODES.find((known) => known === named) ?? 'default';
  return {
    mode,
    withoutApprovals: mode === BYPASS,
    blocksEdits: !EDITING_MODES.includes(mode),
    hasQueue: false,
    hasGoal: false,
  };
}

export const claudeResumer: Omit<Resumer, 'settingsOf'> = {
  ownVariables: /^(CLAUDECODE|CLAUDE_CODE_(ENTRYPOINT|MESSAGING_\w+|SSE_PORT))$/,
  isValidId: isUuid,
  screen: { promptOn, showsLimitMenu },

  route({ session, settings, message, skipApprovals }) {
    if (session.open === null) return 'maybe-open';
    if (session.open) return NOT_TYPABLE.test(message) ? 'open-untypable' : { kind: 'keys' };
    // Without the flag, a resumed run does not get the session's mode back.
    const mode = skipApprovals ? BYPASS : settings.mode;
    const args = ['-p', '--resume', session.id, '--permission-mode', mode, '--output-format', 'json'];
    return { kind: 'command', args, stdin: message };
  },

  report(stdout, stderr) {
    const result = parseFields(stdout.trim().split('\n').at(-1) ?? '');
    const failure = result?.is_error ? (asText(result.result) ?? '') : null;
    return {
      denied: [
        ...new Set(asList(result?.permission_denials).map((denial) => asText(asFields(denial).tool_name) ?? '')),
      ],
      error: result ? failure : asText(stderr.trim()),
      refusedAsOpen: false,
    };
  },
};
