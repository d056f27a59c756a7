import type { Client, JumpTargets } from '../../jump-targets.ts';
import { surelyStartedAfter } from '../../processes.ts';
import type { Session } from '../../snapshot.ts';
import { folderName, isWithin } from '../../text.ts';

/** The native program, and not npm's launcher. An unquoted path may hold spaces only above npm's vendor folder. */
const PROGRAM = /^(?:"[^"]*[\\/]|\S*[\\/]|\/.*\/vendor\/\S*\/)?codex(?:-(?:x86_64|aarch64)[\w-]+)?(?:\.exe)?"?(?= |$)/i;
const NO_CLIENT = /^ (app-server|exec|e|mcp|mcp-server|login|queue|review|sandbox)( |$)| --no-daemon| --sandbox-policy/;
const RESUMES = / resume\b/;
const RESUMES_BY_ID = / resume .*\b[\da-f]{8}-[\da-f-]{27}\b/i;
const OTHER_FOLDER = / (-C|--cd)[ =]/;

function mayShow({ cwd, turnStartedAt }: Session, client: Client): boolean {
  const { command, startedAt } = client.process;
  // One that began a new thread after this turn did is the next terminal in the folder, and not this session's.
  if (turnStartedAt && !RESUMES.test(command) && surelyStartedAfter(startedAt, Date.parse(turnStartedAt))) return false;
  if (cwd === null || client.cwd === null) return true;
  if (OTHER_FOLDER.test(command) && command.includes(folderName(cwd))) return true;
  return isWithin(cwd, client.cwd) && isWithin(client.cwd, cwd);
}

export const codexJumpTargets: JumpTargets = {
  clients: {
    isClient: (command) => PROGRAM.test(command) && !NO_CLIENT.test(command.replace(PROGRAM, '')),
    showing(session, clients) {
      const named = clients.filter(({ process: { command } }) => command.includes(session.id));
      if (named.length > 0) return named;
      const possible = clients.filter((client) => mayShow(session, client));
      // One that was started for another thread may have moved on to this one since.
      const unnamed = possible.filter(({ process: { command } }) => !RESUMES_BY_ID.test(command));
      return unnamed.length > 0 ? unnamed : possible;
    },
  },
  desktopApp: {
    name: 'Codex',
    bundleId: 'com.openai.codex',
    link: (id) => `codex://threads/${encodeURIComponent(id)}`,
  },
};
