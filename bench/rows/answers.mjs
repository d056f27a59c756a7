import { resolve } from 'node:path';
import { execa } from 'execa';
import { desktopObstacle } from '../desktop.mjs';
import { figure, median, percentile, row } from '../measure.mjs';

const NAMES = { claude: 'Claude Code', codex: 'Codex' };

/** The real CLIs against a scripted model, with the real app beside them. */
export default async function* answers() {
  const obstacle = desktopObstacle();
  if (obstacle) {
    yield row('answering a request', obstacle, '', null);
    return;
  }
  const options = { cwd: resolve(import.meta.dirname, '../..'), preferLocal: true };
  const { stdout } = await execa(
    'vitest',
    ['run', '--config', 'bench/answers/vitest.config.mjs', '--silent=false'],
    options,
  );
  for (const [, json] of stdout.matchAll(/^measured (.*)$/gm)) {
    const { provider, toScreen, toAgent } = JSON.parse(json);
    const timed = (name, times, limit) =>
      row(
        `${name}, ${NAMES[provider]}, p90`,
        percentile(times, 0.9),
        'ms',
        limit,
        `median ${figure(median(times), 'ms')}`,
      );
    yield timed("the terminal's request to its text and Allow in the popover", toScreen, 400);
    yield timed('a click on Allow to the command having run', toAgent, 300);
  }
}
