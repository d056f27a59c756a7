import { realpathSync } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import { pickSession } from '../../core/pick-session.ts';
import { type Session, STATE_OF } from '../../core/snapshot.ts';
import { isWithin, plainLine } from '../../core/text.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../core/time.ts';
import { orNull } from '../../system/files.ts';
import { describeReason } from '../../ui/describe.ts';
import { printJson } from '../views/json-output.ts';
import { sessionJson } from '../views/snapshot-json.ts';
import { words } from '../words.ts';

const EXIT = { yourTurn: 0, stalled: 2, timeout: 124 };
const UNITS: Record<string, number> = { '': SECOND, s: SECOND, m: MINUTE, h: HOUR };
const LONGEST_TIMEOUT = 24 * DAY;

function parseTimeout(text: string): number {
  const [, amount, unit = ''] = /^(\d*\.?\d+) ?([smh]?)$/.exec(text.trim().toLowerCase()) ?? [];
  const timeout = Number(amount) * (UNITS[unit] ?? Number.NaN);
  if (timeout <= LONGEST_TIMEOUT) return timeout;
  throw new InvalidArgumentError('Give seconds, or a time such as 90s, 15m or 2h, of at most 24 days.');
}

function isHere({ cwd, host }: Session): boolean {
  return host === null && cwd !== null && isWithin(orNull(() => realpathSync(cwd)) ?? cwd, realpathSync('.'));
}

function finish(session: Session, json: boolean): never {
  if (json) printJson(sessionJson(session));
  else
    console.log(
      plainLine(
        [session.title, describeReason(words, session, Date.now()), session.detail].filter(Boolean).join(' · '),
        1000,
      ),
    );
  process.exit(STATE_OF[session.reason] === 'stalled' ? EXIT.stalled : EXIT.yourTurn);
}

async function run(
  wanted: string | undefined,
  { timeout, json = false }: { timeout?: number; json?: boolean },
): Promise<void> {
  const { openHub } = await import('../../engine/hub.ts');
  const hub = await openHub({ localOnly: true });
  const { sessions } = hub.snapshot;
  const candidates = wanted === undefined ? sessions.filter(isHere) : [pickSession(sessions, wanted)];
  const [mostUrgent] = candidates;
  if (!mostUrgent) throw new Error('No session is in this folder. Name one, or see `agent-island status`.');
  const working = new Map(
    candidates.filter(({ state }) => state === 'working').map((session) => [session.uid, session]),
  );
  if (working.size === 0) finish(mostUrgent, json);

  hub.on('snapshot', (snapshot) => {
    for (const [uid, before] of working) {
      const session = snapshot.sessions.find((other) => other.uid === uid) ?? {
        ...before,
        state: 'idle',
        reason: 'closed',
      };
      if (session.state !== 'working') finish(session, json);
    }
    if (wanted !== undefined) return;
    for (const session of snapshot.sessions)
      if (session.state === 'working' && isHere(session)) working.set(session.uid, session);
  });
  if (timeout === undefined) return;
  setTimeout(() => {
    console.error('agent-island: still working when the timeout passed');
    process.exit(EXIT.timeout);
  }, timeout);
}

export default function wait(program: Command): void {
  program
    .command('wait')
    .description('block until a session stops working')
    .argument('[session]', 'an id, the start of one, or part of a title (default: any in the current folder)')
    .option('--timeout <time>', 'give up after this long: seconds, or 90s, 15m, 2h', parseTimeout)
    .option('--json', 'print the session as JSON')
    .addHelpText(
      'after',
      `\nExit codes: ${EXIT.yourTurn} your turn or closed, ${EXIT.stalled} stalled, ${EXIT.timeout} timed out, 1 error`,
    )
    .action(run);
}
