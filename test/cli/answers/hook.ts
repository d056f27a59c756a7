import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type scratchHome, spawnForTest } from '../../support/home.ts';

type Home = ReturnType<typeof scratchHome>;

export const pluginIn = (root: string) => join(root, 'skills', 'agent-island');

/** Gives a way to run the installed hook as Claude Code would, for a session that this process has open. */
export function hookOf(home: Home, session: { id: string }, event = {}, env = {}) {
  const { hooks } = JSON.parse(readFileSync(join(pluginIn(home.claudeRoot), 'hooks', 'hooks.json'), 'utf8'));
  const [{ command, args }] = hooks.PermissionRequest[0].hooks;
  return async () => {
    const hook = spawnForTest(command, args, { env: { ...home.env, CLAUDE_PID: String(process.pid), ...env } });
    const input = { session_id: session.id, tool_name: 'Bash', tool_input: { command: 'npm publish' }, ...event };
    hook.stdin.on('error', () => {}).end(JSON.stringify(input));
    const [stdout, stderr, [code]] = await Promise.all([text(hook.stdout), text(hook.stderr), once(hook, 'exit')]);
    return { code, stdout, stderr };
  };
}
