import type { Answer } from '../../answers/answer.ts';
import { wholeRequest } from '../../answers/request.ts';
import { asFields, asList, asText, type Fields } from '../../json.ts';
import type { Request } from '../../snapshot.ts';
import { diffOf, questionsAsked } from '../../state/tool-input.ts';

/** A question from the daemon to its clients. */
export interface DaemonRequest {
  id: unknown;
  method: string;
  params: Fields;
}

const COMMAND = 'item/commandExecution/requestApproval';
export const FILE_CHANGE = 'item/fileChange/requestApproval';
const QUESTION = 'item/tool/requestUserInput';
const PERMISSIONS = 'item/permissions/requestApproval';

/** Only a shell of the system's: any other program of that name is part of what is asked. */
const IN_SHELL = /^\/(?:usr\/)?bin\/(?:ba|z)?sh -l?c (.+)$/s;
const WORD_PART = /'([^']*)'|"((?:\\.|[^"\\])*)"|([\w@%+=:,./-]+)/gs;

/** The daemon quotes the script as one argument of a shell. The terminal shows the script alone. */
function scriptOf(command: string): string {
  const quoted = IN_SHELL.exec(command)?.[1] ?? '';
  const parts = [...quoted.matchAll(WORD_PART)];
  if (quoted === '' || parts.map(([part]) => part).join('') !== quoted) return command;
  return parts.map(([, single, double, bare]) => single ?? bare ?? double?.replace(/\\([\\"$`])/g, '$1')).join('');
}

function diffOfChange(change: Fields): string | null {
  const { path, diff } = change;
  const { type, move_path: movedTo } = asFields(change.kind);
  if (typeof path !== 'string' || typeof diff !== 'string') return null;
  if (type === 'add') return diffOf(path, [{ after: diff }]).replace(/^--- .*/, '--- /dev/null');
  if (type === 'delete') return diffOf(path, [{ before: diff, after: '' }]).replace(/^\+\+\+ .*/m, '+++ /dev/null');
  return type === 'update' ? `--- ${path}\n+++ ${asText(movedTo) ?? path}\n${diff.replace(/\n?$/, '\n')}` : null;
}

/** `changes` are those of the item that a file change's request names. */
export function requestOf(id: string, { method, params }: DaemonRequest, changes: unknown): Request {
  const reason = asText(params.reason) ?? undefined;
  if (method === COMMAND) {
    const command = asText(params.command);
    const isWider = params.networkApprovalContext || params.additionalPermissions;
    const canAccept = !params.availableDecisions || asList(params.availableDecisions).includes('accept');
    const isKnown = (params.kind ?? 'command') === 'command' && canAccept;
    return wholeRequest(
      id,
      { kind: 'command', text: command && scriptOf(command), cwd: asText(params.cwd) ?? undefined, reason },
      isWider ? 'wider-grant' : isKnown ? undefined : 'unknown-kind',
    );
  }
  if (method === FILE_CHANGE) {
    const diffs = asList(changes).map(asFields).map(diffOfChange);
    const text = diffs.length === 0 || diffs.includes(null) ? null : diffs.join('');
    return wholeRequest(id, { kind: 'edit', text, reason }, params.grantRoot ? 'wider-grant' : undefined);
  }
  if (method === QUESTION) {
    const entries = asList(params.questions).map(asFields);
    const asked = questionsAsked('request_user_input', entries);
    const questions = asked.questions?.map((question, index) => ({
      ...question,
      takesText: entries[index]?.isOther === true || question.options.length === 0,
    }));
    return wholeRequest(id, { ...asked, questions }, entries.some(({ isSecret }) => isSecret) ? 'secret' : undefined);
  }
  if (method === PERMISSIONS)
    return wholeRequest(
      id,
      { kind: 'other', text: JSON.stringify(params.permissions ?? {}, null, 2), reason },
      'wider-grant',
    );
  return wholeRequest(id, { kind: 'other', text: asText(params.message), reason }, 'unknown-kind');
}

/** What the daemon takes for that answer. */
export function resultOf({ params }: DaemonRequest, answer: Answer): Fields {
  if (answer.kind !== 'choose') return { decision: answer.kind === 'allow' ? 'accept' : 'decline' };
  const ids = asList(params.questions).map((question) => String(asFields(question).id));
  return { answers: Object.fromEntries(ids.map((id, index) => [id, { answers: answer.choices[index] }])) };
}
