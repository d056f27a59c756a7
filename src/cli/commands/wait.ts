import { realpathSync } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import { namedAs, pickSession } from '../../core/pick-session.ts';
import { isRequest, type Session, STATE_OF } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import { DAY, SECOND } from '../../core/time.ts';
import { parseDuration } from '../../core/typed.ts';
import { describeReason, worded } from '../../ui/describe.ts';
import { printJson } from '../views/json-output.ts';
import { sessionJson } from '../views/snapshot-json.ts';
import { SESSION_NAME } from '../views/status-options.ts';
import { distanceFrom } from '../wait/here.ts';
import { isMidTurn, TurnWait } from '../wait/turn-wait.ts';
import { words } from '../words.ts';

const EXIT = { yourTurn: 0, stalled: 2, request: 3, timeout: 124 };
const LONGEST_TIMEOUT = 24 * DAY;

interface Options {
  timeout?: number;
  next?: boolean;
  json?: boolean;
}

type Belongs = (session: Session) => boolean;

function parseTimeout(text: string): number {
  const timeout = parseDuration(text, SECOND);
  if (timeout !== null && timeout <= LONGEST_TIMEOUT) return timeout;
  throw new InvalidArgumentError('Give seconds, or a time such as 90s, 15m or 1h30m, of at most 24 days.');
}

/** The sessions of the current folder, or with no turn under way there, of the nearest folder above that has one. */
function inThisFolder(sessions: Session[], next: boolean): Belongs {
  const distanceOf = distanceFrom(realpathSync('.'));
  if (next) return (session) => distanceOf(session) !== null;
  const near = sessions.filter((session) => distanceOf(session) !== null);
  if (near.length === 0) throw new Error('No session is in this folder. Name one, or see `agent-island status`.');
  const active = near.filter(isMidTurn);
  const nearest = Math.min(...(active.length > 0 ? active : near).map((session) => distanceOf(session) ?? 0));
  return (session) => distanceOf(session) === nearest;
}

function withThatName(sessions: Session[], wanted: string, next: boolean): Belongs {
  if (!next) {
    const { uid } = pickSession(sessions, wanted);
    return (session) => session.uid === uid;
  }
  const isNamed = namedAs(sessions, wanted);
  if (!sessions.some(isNamed)) console.error(`No session matches "${plainLine(wanted)}" yet. Waiting for one.`);
  return isNamed;
}

function finish(session: Session, json: boolean): never {
  const { title, reason, detail } = worded(words, session);
  // A script's run closes with its turn, and the turn is what was waited for.
  const hasFinished = reason === 'closed' && session.surface === 'headless' && session.lastMessage !== null;
  const parts = [title, hasFinished ? 'Finished' : describeReason(words, session, Date.now()), detail];
  if (json) printJson(sessionJson(session));
  else console.log(plainLine(parts.filter(Boolean).join(' · '), 1000));
  process.exit(isRequest(reason) ? EXIT.request : STATE_OF[reason] === 'stalled' ? EXIT.stalled : EXIT.yourTurn);
}

async function run(wanted: string | undefined, { timeout, next = false, json = false }: Options): Promise<void> {
  const { openHub } = await import('../../engine/hub.ts');
  const hub = await openHub({ localOnly: true });
  const { sessions } = hub.snapshot;
  const belongs = wanted === undefined ? inThisFolder(sessions, next) : withThatName(sessions, wanted, next);
  const turns = new TurnWait(belongs, next ? performance.timeOrigin : null);
  const endAt = (stopped: Session | null): unknown => stopped && finish(stopped, json);
  endAt(turns.begin(sessions.filter(belongs)));
  hub.on('snapshot', (_snapshot, changes) => endAt(turns.update(changes)));
  if (timeout === undefined) return;
  setTimeout(() => {
    console.error(`agent-island: ${next ? 'no turn had ended' : 'still working'} when the timeout passed`);
    process.exit(EXIT.timeout);
  }, timeout);
}

export default function wait(program: Command): void {
  program
    .command('wait')
    .description('block until a session stops working')
    .argument('[session]', `${SESSION_NAME} (default: any in the current folder)`)
    .option('--next', 'ignore turns that have ended, and wait for one that may not have begun yet')
    .option('--timeout <time>', 'give up after this long: seconds, or 90s, 15m, 1h30m', parseTimeout)
    .option('--json', 'print the session as JSON')
    .addHelpText(
      'after',
      `\nExit codes: ${EXIT.yourTurn} your turn, ${EXIT.stalled} stalled or vanished, ${EXIT.request} a request blocks the turn, ${EXIT.timeout} timed out, 1 error`,
    )
    .action(run);
}
