import { setTimeout as delay } from 'node:timers/promises';
import { Hub } from '../../engine/hub.ts';
import { leaderPid } from '../../engine/leader.ts';
import { pushWords, words } from '../words.ts';
import { Output } from './output.ts';

const LAST_WRITE_TIME = 500;

export async function runDaemon(): Promise<void> {
  const output = new Output();
  const hub = new Hub({ acts: true, pushWords });
  const stop = async (): Promise<void> => {
    hub.close();
    if (output.isBusy) await delay(LAST_WRITE_TIME);
    if (output.isBusy) process.kill(process.pid, 'SIGKILL');
    process.exit(0);
  };
  // Node undoes `nohup` as it starts, so the hang-up has to be ignored here.
  process
    .on('SIGHUP', () => {})
    .on('SIGINT', stop)
    .on('SIGTERM', stop);
  process.on('exit', () => hub.close());
  await hub.open();

  let told = new Set<string>();
  const tellProblems = (): void => {
    const problems = new Set(
      hub.snapshot.problems.map(({ subject, message }) => `${words.say(subject)}: ${words.say(message)}`),
    );
    for (const problem of problems) if (!told.has(problem)) output.say(problem);
    told = problems;
  };
  output.say('Watching. Triggers and pushes run here unless the app or another daemon already runs them.');
  const leader = leaderPid();
  if (leader !== null && leader !== process.pid)
    output.say(`Process ${leader} runs them now. This one takes over when that ends.`);
  tellProblems();
  hub.on('snapshot', tellProblems);
  hub.on('acting', () => output.say('Running triggers and pushes.'));
  hub.on('notice', ({ title, body }) => output.say(`${words.say(title)}: ${words.say(body)}`));
}
