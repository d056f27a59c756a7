import { type Resumer, USUAL_SETTINGS, unlessClosed } from '../../../core/auto-resume/resumer.ts';
import { asFields, asText, parseFields } from '../../../core/json.ts';
import { openDatabase } from './database.ts';

const LAST_AGENT = `SELECT data ->> 'agent' AS agent FROM message
  WHERE session_id = ? AND json_valid(data) AND data ->> 'role' = 'user' ORDER BY time_created DESC, id DESC LIMIT 1`;
const REFUSED = /user rejected permission/i;

export const opencodeResume: Resumer = {
  ownVariables: /^OPENCODE(_PID)?$/,
  isValidId: (id) => /^ses_\w+$/.test(id),

  /** What a session may do follows from its agent, such as `plan`, and a run that names none gets the default one. */
  async settingsOf({ id }, source) {
    const [last] = await openDatabase(source).read((query) => query(LAST_AGENT, id));
    const mode = asText(last?.agent) ?? USUAL_SETTINGS.mode;
    return { ...USUAL_SETTINGS, mode, blocksEdits: mode === 'plan' };
  },

  route({ session, settings: { mode }, message, skipApprovals }) {
    const flags = [...(mode === USUAL_SETTINGS.mode ? [] : [`--agent=${mode}`]), ...(skipApprovals ? ['--auto'] : [])];
    // As an argument, a message with a space in it would reach the model in quotes.
    return (
      unlessClosed(session) ?? {
        kind: 'command',
        args: ['run', '-s', session.id, '--format', 'json', ...flags],
        stdin: message,
      }
    );
  },

  report(stdout, stderr) {
    const events = stdout
      .split('\n')
      .map(parseFields)
      .filter((event) => event !== null);
    const refused = events
      .map(({ part }) => asFields(part))
      .filter(({ state }) => REFUSED.test(asText(asFields(state).error) ?? ''));
    const failure = events.findLast(({ type }) => type === 'error');
    const cause = failure && (asText(asFields(asFields(failure.error).data).message) ?? '');
    return {
      denied: [...new Set(refused.map(({ tool }) => asText(tool) ?? ''))],
      error: cause ?? (events.length === 0 ? asText(stderr.trim()) : null),
      refusedAsOpen: false,
    };
  },
};
