import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { HOUR, MINUTE, SECOND } from '../../core/time.ts';
import { MadeUpClaude } from '../providers/claude/made-up.ts';
import { MadeUpCodex } from '../providers/codex/made-up.ts';
import type { MadeUpSession } from '../providers/jsonl/made-up-session.ts';

const STEP = 4 * SECOND;

/** Earlier turns, each given by how many minutes ago it began and ended. */
function worked<T extends MadeUpSession>(session: T, ...turns: [number, number][]): T {
  for (const [from, to] of turns) {
    session.ago(from * MINUTE).prompt();
    for (let at = from - 1; at > to; at -= 3)
      session
        .ago(at * MINUTE)
        .run('npm test')
        .commandEnds();
    session.ago(to * MINUTE).finish();
  }
  return session;
}

/** Writes the opening scene, and returns the steps that play in a loop. */
function stage(claudeRoot: string, codexRoot: string): (() => unknown)[] {
  const claude = (title: string, project: string, branch: string): MadeUpClaude =>
    new MadeUpClaude(claudeRoot, { title, cwd: `/home/dev/${project}`, branch, pid: process.pid });
  const codex = (title: string, project: string, branch: string): MadeUpCodex =>
    new MadeUpCodex(codexRoot, { title, cwd: `/home/dev/${project}`, branch, ago: 5 * HOUR });

  worked(claude('Rewrite the onboarding guide', 'docs', 'onboarding'), [290, 262], [240, 205]).exit();
  const checkout = worked(claude('Fix the checkout race', 'shop-api', 'checkout-race'), [150, 118], [96, 41]);
  const search = worked(codex('Move search to the new index', 'search', 'new-index'), [210, 160], [75, 30]);
  const images = worked(claude('Resize images on upload', 'media', 'main'), [60, 24]);
  checkout
    .ago(12 * MINUTE)
    .prompt()
    .ago(0)
    .run('npm test');
  search
    .ago(3 * MINUTE)
    .prompt()
    .ago(0)
    .usage(62)
    .run('pytest tests/index');
  images.ago(MINUTE).prompt().ago(0);
  return [
    () => checkout.commandEnds().askToRun('npm publish'),
    () => search.commandEnds().finish(),
    () => checkout.commandEnds(),
    () => search.prompt().ask('Should the old index be kept for a week?'),
    () => images.hitLimit(Date.now() + 2 * HOUR),
    () => search.commandEnds().run('pytest tests/index'),
    () => checkout.finish(),
    () => images.prompt(),
    () => checkout.prompt().run('npm test'),
  ];
}

/** Plays made-up sessions into a temporary home. An engine started with `env` sees those and nothing else. */
export function startDemo(): { env: Record<string, string>; stop(): void } {
  const home = mkdtempSync(join(tmpdir(), 'agent-island-demo-'));
  const env = {
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    CODEX_HOME: join(home, '.codex'),
    AGENT_ISLAND_HOME: join(home, 'agent-island'),
    AGENT_ISLAND_DEMO: '1',
  };
  const steps = stage(env.CLAUDE_CONFIG_DIR, env.CODEX_HOME);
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
