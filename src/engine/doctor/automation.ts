import { type Finding, note, ok, problem } from '../../core/finding.ts';
import { causeOf, type Message } from '../../core/messages/message.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import { plural } from '../../core/text.ts';
import { Triggers } from '../auto-resume/triggers.ts';
import { actingPid } from '../leader.ts';

const SEE_LIST = '`agent-island trigger list` has the details.';

/** Names no push address, token or message, since this output ends up in bug reports. */
export async function examineAutomation(
  snapshot: Snapshot,
  { push, hosts }: Settings,
  say: (message: Message) => string,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  let needsActor = push.url !== '';
  try {
    const { triggers } = await new Triggers({ snapshot }).list();
    needsActor ||= triggers.some(({ enabled }) => enabled);
    if (triggers.length === 0) findings.push(ok('No triggers'));
    for (const { id, status, warnings, history } of triggers) {
      const found = `Trigger ${id}: ${status}`;
      if (history[0]?.failed) findings.push(problem(`${found}; its last run failed`, SEE_LIST));
      else findings.push(warnings.length > 0 ? note(found, warnings.join(' ')) : ok(found));
    }
  } catch (error) {
    findings.push(problem(`Triggers: ${say(causeOf(error))}`, 'No trigger fires until that file can be read.'));
  }
  findings.push(push.url ? note('Pushes are on', '`agent-island push test` sends one.') : ok('Pushes are off'));
  if (hosts.length > 0) findings.push(note(plural(hosts.length, 'SSH host'), '`agent-island host list` tries each.'));
  const pid = await actingPid();
  if (pid !== null) findings.push(ok(`The app or the daemon is running (pid ${pid})`));
  else if (needsActor)
    findings.push(problem('Nothing runs triggers and pushes', 'Start the app, or `agent-island daemon`.'));
  return findings;
}
