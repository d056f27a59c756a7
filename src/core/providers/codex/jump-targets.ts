import type { Client, JumpTargets, TitleCheck } from '../../jump/jump-targets.ts';
import { surelyStartedAfter } from '../../processes.ts';
import type { Session } from '../../snapshot.ts';
import { folderName, isWithin, plainLine } from '../../text.ts';

/** The native program, and not npm's launcher. An unquoted path may hold spaces only above npm's vendor folder. */
const PROGRAM = /^(?:"[^"]*[\\/]|\S*[\\/]|\/.*\/vendor\/\S*\/)?codex(?:-(?:x86_64|aarch64)[\w-]+)?(?:\.exe)?"?(?= |$)/i;
/** The desktop app's own program has the same name, and on Windows no tty tells the two apart. */
const DESKTOP_APP = /[\\/](app|Codex\.app\/Contents\/MacOS)[\\/]Codex(\.exe)?"?( |$)| --type=[\w-]+ /;
const LEADING_SETTINGS = /^( (-c|--config|--enable|--disable)[ =]("[^"]*"|\S)+)+/;
const NO_CLIENT = /^ (app-server|exec|e|mcp|mcp-server|login|queue|review|sandbox)( |$)| --no-daemon| --sandbox-policy/;
const RESUMES = / resume\b/;
const RESUMES_BY_ID = / resume .*\b[\da-f]{8}-[\da-f-]{27}\b/i;
const OTHER_FOLDER = / (-C|--cd)[ =]/;

/** What stands before the thread's name in a title: a call for attention, or a spinner. */
const ACTIVITY = /^(\[ . \] Action Required|[\u2800-\u28ff])( \| | |$)/;
/** iTerm2 adds the program's name. */
const JOB_NAME = / \([^()]*\)$/;

/** What follows the CLI's program on a command line, less its settings. Null for any other program. */
const argumentsOf = (command: string): string | null =>
  PROGRAM.test(command) && !DESKTOP_APP.test(command)
    ? command.replace(PROGRAM, '').replace(LEADING_SETTINGS, '')
    : null;

/** Codex cuts a long name in a title, and ends it with three dots. */
const isShortFor = (shown: string, name: string): boolean =>
  shown === name || (shown.endsWith('...') && name.startsWith(shown.slice(0, -3)));

interface Naming {
  /** False until Codex has made up a name for the thread. */
  isNamed: boolean;
  /** The names of all other threads. */
  others: string[];
  /** The user has chosen what the title holds. */
  hasOwnFormat: boolean;
}

/** Codex titles its terminal `<thread name> | <folder>`, or with the folder alone while the thread has no name. */
export const codexTitleCheck =
  ({ title: name, cwd }: Session, { isNamed, others, hasOwnFormat }: Naming): TitleCheck =>
  (title) => {
    const parts = plainLine(title).replace(ACTIVITY, '').split(' | ');
    const folder = (parts.pop() ?? '').replace(JOB_NAME, '');
    const shown = parts.join(' | ');
    const isAnothers = others.some((other) => isShortFor(shown, other));
    if (shown && isShortFor(shown, name)) return isAnothers ? null : true;
    if (hasOwnFormat) return isAnothers ? false : null;
    if (shown) return isAnothers || isNamed ? false : null;
    return isNamed && (cwd ?? '').split(/[\\/]/).some((part) => part && isShortFor(folder, part)) ? false : null;
  };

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
    isClient(command) {
      const rest = argumentsOf(command);
      return rest !== null && !NO_CLIENT.test(rest);
    },
    isServer: (command) => argumentsOf(command)?.startsWith(' app-server') ?? false,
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
