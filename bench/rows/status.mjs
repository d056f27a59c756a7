import { figure, row, timeCommands } from '../measure.mjs';
import { BIN, openSessions } from '../sessions.mjs';

export default async function* status({ heavy, wide, reference }) {
  for (const home of [heavy(), wide()]) {
    const sessions = openSessions(home.path, 2);
    for (const session of sessions) session.ago(60_000).prompt().run('npm test');
    const own = [process.execPath, BIN, 'status'];
    const [json, text, plain] = await timeCommands([[...own, '--json'], own, [...reference, '--json']], home.env, 25);
    sessions.remove();
    yield row(`\`status --json\`, ${home.name}`, json, 'ms', 1.25 * plain, `plain scan ${figure(plain, 'ms')}`);
    yield row(`\`status\`, ${home.name}`, text, 'ms', 1.25 * plain, `plain scan ${figure(plain, 'ms')}`);
  }
}
