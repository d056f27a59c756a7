import { randomBytes } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { asText, parseFields } from '../../../../core/json.ts';
import type { HookHelp } from '../../answerer.ts';
import { isInstalled } from './install.ts';
import { type Hook, registryFile, sweep } from './mailbox.ts';
import { answerRequest } from './request-hook.ts';
import { awaitWaking } from './wake.ts';

/** On this exit code an idle session starts a turn with the hook's standard error. */
const WAKE = 2;

/** A run with no terminal waits for its hooks, where it would have denied a call or exited at once. */
const isAttended = ({ CLAUDE_CODE_SESSION_ATTENDED, CLAUDE_CODE_ENTRYPOINT }: NodeJS.ProcessEnv): boolean =>
  CLAUDE_CODE_SESSION_ATTENDED !== '0' && !CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk');

export async function runHook(kind: string, root: string, help: HookHelp): Promise<number> {
  const event = parseFields(await text(process.stdin)) ?? {};
  const sessionId = asText(event.session_id) ?? '';
  const cliPid = Number(process.env.CLAUDE_PID);
  if (!isAttended(process.env) || !/^[\w-]+$/.test(sessionId) || !(cliPid > 0)) return 0;
  const self: Hook = {
    name: `${sessionId}.${process.pid}.${randomBytes(4).toString('hex')}`,
    sessionId,
    pid: process.pid,
    startedAt: Math.floor(performance.timeOrigin),
    cliPid,
    registry: registryFile(root, cliPid),
  };
  if (kind === 'request') {
    process.stdout.write(await answerRequest(self, event, () => isInstalled(root)));
    return 0;
  }
  sweep();
  const message = await awaitWaking(self, event, () => isInstalled(root), help);
  process.stderr.write(message);
  return message ? WAKE : 0;
}
