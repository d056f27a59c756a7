import { homedir } from 'node:os';
import { commandText } from '../../core/command-text.ts';
import type { Session, Source } from '../../core/snapshot.ts';
import { providerOf } from '../providers/index.ts';

/** What the user would paste into a terminal to reopen a closed session. Null where its CLI has no such command. */
export function resumeCommandText({ provider: id, id: sessionId, cwd }: Session, { root }: Source): string | null {
  const provider = providerOf(id);
  const args = provider.reopen?.(sessionId);
  return args ? commandText({ program: provider.program, args, cwd, env: provider.envFor(root, homedir()) }) : null;
}
