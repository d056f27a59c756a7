import { figure, row, timeCommands } from '../measure.mjs';
import { BIN, installEveryAgent, openSessions } from '../sessions.mjs';

const HOUR = 3600_000;
/** The plain scan reads only Claude Code and Codex. Another agent costs most on a day when it was used. */
const OTHERS_LAST_USED = { 'six agents installed': 72 * HOUR, 'six agents used today': HOUR };

export default async function* status({ heavy, wide, reference, options }) {
  const own = [process.execPath, BIN, 'status'];
  const commands = [[...own, '--json'], own, [...reference, '--json']];
  if (options.earlier) commands.push([process.execPath, options.earlier, 'status']);
  for (const home of [heavy(), wide()]) {
    for (const [agents, ago] of Object.entries(OTHERS_LAST_USED)) {
      const uninstall = await installEveryAgent(home.path, ago);
      const sessions = openSessions(home.path, 2);
      for (const session of sessions) session.ago(60_000).prompt().run('npm test');
      const [json, text, plain, earlier] = await timeCommands(commands, home.env, 25);
      sessions.remove();
      uninstall();
      const against = `plain scan ${figure(plain, 'ms')}${earlier ? `, earlier release ${figure(earlier, 'ms')}` : ''}`;
      yield row(`\`status --json\`, ${home.name}, ${agents}`, json, 'ms', plain, against);
      yield row(`\`status\`, ${home.name}, ${agents}`, text, 'ms', plain, against);
    }
  }
}
