import { commandText } from '../command-text.ts';
import { ROOTS } from '../roots.ts';
import type { Session, Source } from '../snapshot.ts';
import { folderName } from '../text.ts';
import { RESUMERS } from './resumers.ts';

/** What the user would paste into a terminal to reopen a closed session. */
export function resumeCommandText(session: Session, source: Source): string {
  const { program, reopen } = RESUMERS[session.provider];
  const { rootVariable, defaultRoot } = ROOTS[session.provider];
  // Naming even the usual folder makes Claude Code look elsewhere for its sign-in.
  const isUsual = source.account === null && folderName(source.root) === defaultRoot;
  const env = isUsual ? {} : { [rootVariable]: source.root };
  return commandText({ program, args: reopen(session.id), cwd: session.cwd, env });
}
