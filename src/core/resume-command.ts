import { commandText } from './command-text.ts';
import type { Session, Source } from './snapshot.ts';
import { folderName } from './text.ts';
import { RESUMERS } from './triggers/resumers.ts';

/** What the user would paste into a terminal to reopen a closed session. */
export function resumeCommandText(session: Session, source: Source): string {
  const { program, rootVariable, usualFolder, reopen } = RESUMERS[session.provider];
  // Naming even the usual folder makes Claude Code look elsewhere for its sign-in.
  const isUsual = source.account === null && folderName(source.root) === usualFolder;
  const env = isUsual ? {} : { [rootVariable]: source.root };
  return commandText({ program, args: reopen(session.id), cwd: session.cwd, env });
}
