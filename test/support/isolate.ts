import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

// No test may reach the real home, even by mistake.
const home = mkdtempSync(join(tmpdir(), 'island-'));
const AGENT_VARIABLES = /^(CLAUDE|CODEX|COPILOT|OPENCODE|GEMINI|PI_|ANTHROPIC|OPENAI|GOOGLE|GH_|GITHUB_TOKEN)/;
for (const name of Object.keys(process.env)) {
  if (AGENT_VARIABLES.test(name) || /^(AGENT_ISLAND_HOME|XDG_\w+_HOME|TMUX)/.test(name)) delete process.env[name];
}
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  AGENT_ISLAND_WSL_SHARE: '',
  APPDATA: join(home, 'AppData', 'Roaming'),
  LOCALAPPDATA: join(home, 'AppData', 'Local'),
});
afterAll(() => rmSync(home, { recursive: true, force: true }));

fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 200) });
