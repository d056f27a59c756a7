import { mkdtempSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { HOUR, SECOND } from '../../core/time.ts';
import { PROVIDERS } from '../providers/index.ts';
import { type Open, stage } from './scenes.ts';

const STEP = 4 * SECOND;

/** Plays made-up sessions into a temporary home. An engine started with `env` sees those and nothing else. */
export async function startDemo(): Promise<{ env: Record<string, string>; stop(): void }> {
  const home = mkdtempSync(join(tmpdir(), 'agent-island-demo-'));
  const env = { AGENT_ISLAND_HOME: join(home, 'agent-island'), AGENT_ISLAND_DEMO: '1' };
  const agents: Open[] = [];
  for (const provider of PROVIDERS) {
    const root = provider.rootIn({}, home);
    Object.assign(env, provider.envFor(root, homedir()));
    const write = await provider.demo?.();
    if (write)
      agents.push((title, project, branch) =>
        write(root, { title, cwd: `/home/dev/${project}`, branch, ago: 5 * HOUR }),
      );
  }
  const steps = stage((agent) => agents[agent % agents.length] as Open);
  let played = 0;
  const timer = setInterval(() => steps[played++ % steps.length]?.(), STEP);
  return {
    env,
    stop() {
      clearInterval(timer);
      rmSync(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
