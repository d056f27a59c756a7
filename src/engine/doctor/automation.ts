import { type Finding, note, ok, problem } from '../../core/doctor/finding.ts';
import { causeOf } from '../../core/messages/message.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import { Triggers } from '../auto-resume/triggers.ts';
import { leaderPid } from '../leader.ts';

/** Names no push address, token or message, since this output ends up in bug reports. */
export async function examineAutomation(snapshot: Snapshot, { push, hosts }: Settings): Promise<Finding[]> {
  const findings: Finding[] = [];
  let needsLeader = push.url !== '';
  try {
    const { triggers } = await new Triggers({ snapshot }).list();
    needsLeader ||= triggers.some(({ enabled }) => enabled);
    if (triggers.length === 0) findings.push(ok({ code: 'no-triggers' }));
    for (const { id, status, warnings, history } of triggers) {
      if (history[0]?.failed) findings.push(problem({ code: 'trigger-failed', id, status }));
      else findings.push((warnings.length > 0 ? note : ok)({ code: 'trigger', id, status, warnings }));
    }
  } catch (error) {
    findings.push(problem({ code: 'triggers-unreadable', cause: causeOf(error) }));
  }
  findings.push(push.url ? note({ code: 'pushes-on' }) : ok({ code: 'pushes-off' }));
  if (hosts.length > 0) findings.push(note({ code: 'hosts', count: hosts.length }));
  const pid = leaderPid();
  if (pid !== null) findings.push(ok({ code: 'leader', pid }));
  else if (needsLeader) findings.push(problem({ code: 'no-leader' }));
  return findings;
}
