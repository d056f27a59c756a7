import {
  isPlainForCmd,
  isUuid,
  type Resumer,
  USUAL_SETTINGS,
  unlessClosed,
} from '../../../core/auto-resume/resumer.ts';
import { asFields, asText, parseFields } from '../../../core/json.ts';

export const copilotResume: Resumer = {
  // The second would switch approvals off without anyone having confirmed that.
  ownVariables: /^COPILOT_(CLI|ALLOW_ALL|AGENT_SESSION_ID)$/,
  isValidId: isUuid,
  // Without a terminal it refuses whatever needs an approval, even after `/allow-all`.
  settingsOf: () => ({ ...USUAL_SETTINGS, blocksEdits: true }),

  route({ session, message, skipApprovals, argumentsAreSafe }) {
    const obstacle = unlessClosed(session) ?? (argumentsAreSafe || isPlainForCmd(message) ? null : 'open-unpassable');
    const flags = ['--output-format', 'json', ...(skipApprovals ? ['--allow-all-tools'] : [])];
    return (
      obstacle ?? { kind: 'command', args: [`--resume=${session.id}`, ...flags, `--prompt=${message}`], stdin: null }
    );
  },

  report(stdout, stderr) {
    const events = stdout.split('\n').map((line) => parseFields(line) ?? {});
    const dataOf = (wanted: string) => events.filter(({ type }) => type === wanted).map(({ data }) => asFields(data));
    const names = new Map(
      dataOf('tool.execution_start').map(({ toolCallId, toolName }) => [toolCallId, asText(toolName)]),
    );
    const refused = dataOf('tool.execution_complete').filter(({ error }) => asFields(error).code === 'denied');
    const hasResult = events.some(({ type }) => type === 'result');
    return {
      denied: [...new Set(refused.map(({ toolCallId }) => names.get(toolCallId) ?? ''))],
      error: hasResult ? null : asText(stderr.trim()),
      refusedAsOpen: false,
    };
  },
};
