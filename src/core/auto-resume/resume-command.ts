import { commandText } from '../command-text.ts';
import { resumerOf, rootsOf } from '../providers/by-id.ts';
import type { Session, Source } from '../snapshot.ts';
import { folderName } from '../text.ts';

/** What the user would paste into a terminal to reopen a closed session. */
export function resumeCommandText(session: Session, source: Source): string {
  const { program, reopen } = resumerOf(session.provider);
  const { rootVariable, defaultRoot } = rootsOf(session.provider);
  // Naming even the usual folder makes Claude Code look elsewhere for its sign-in.
  const isUsual = source.account === null && folderName(source.root) === defaultRoot;
  const env = isUsual ? {} : { [rootVariable]: source.root };
  return commandText({ program, args: reopen(session.id), cwd: session.cwd, env });
}
