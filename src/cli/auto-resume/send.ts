import { pickSession } from '../../core/pick-session.ts';
import { plainLine } from '../../core/text.ts';
import { refuseInsideAgent } from '../../engine/answers/inside-agent.ts';
import { reply } from '../../engine/auto-resume/reply.ts';
import { Triggers } from '../../engine/auto-resume/triggers.ts';
import { openHub } from '../../engine/hub.ts';
import { leaderPid } from '../../engine/leader.ts';
import { takeSnapshot } from '../../engine/take-snapshot.ts';
import { printJson } from '../views/json-output.ts';
import { words } from '../words.ts';
import { withConsent } from './agree.ts';
import { copyText } from './clipboard.ts';
import { hasFailed, stepsOf } from './follow-run.ts';
import { runJson, runLine } from './print.ts';

export interface SendOptions {
  message: string;
  confirm?: boolean;
  json?: boolean;
}

/** Exits with 0 only once the model has been seen to answer. */
export async function send(wanted: string, { message, confirm, json }: SendOptions): Promise<void> {
  refuseInsideAgent();
  const session = pickSession((await takeSnapshot({ include: wanted.trim() ? [wanted.trim()] : [] })).sessions, wanted);
  const hub = await openHub({ localOnly: true });
  try {
    const triggers = new Triggers(hub);
    if (leaderPid() === null) await triggers.follow();
    const result = await withConsent(
      (agreedTo) => reply(triggers, { session, message, agreedTo, copy: copyText }),
      confirm,
      'Nothing was sent',
    );
    if ('unsent' in result) throw new Error(words.say(result.unsent));
    let run = result.done;
    for await (const step of stepsOf(triggers, run, ['sending'])) run = step;
    const name = `"${plainLine(session.title, 60)}" (${plainLine(session.id)})`;
    if (json) printJson(runJson(run));
    else if (hasFailed(run)) console.error(`agent-island: ${name}: ${runLine(run)}`);
    else console.log(`Sent to ${name}, and the agent has taken it up.`);
    if (hasFailed(run)) process.exitCode = 1;
  } finally {
    hub.close();
  }
}
