import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { HOUR } from '../../src/core/time.ts';
import { withoutRealClis } from '../cli/auto-resume/machine.ts';
import { scratchHome } from '../support/home.ts';

const FAKE = resolve(import.meta.dirname, '../cli/auto-resume/fake-claude.cjs');

/** A home whose made-up sessions can be resumed, by a stand-in for `claude` that notes its calls. */
export function resumableHome(env = {}) {
  const home = scratchHome(env);
  const cwd = join(home.path, 'shop');
  for (const folder of [cwd, join(home.path, 'bin'), join(home.claudeRoot, 'projects', 'shop')])
    mkdirSync(folder, { recursive: true });
  const script = `#!/bin/sh\nexec "${process.execPath}" "${FAKE}" "$@"\n`;
  writeFileSync(join(home.path, 'bin', 'claude'), script, { mode: 0o755 });
  // The app needs the system's programs, and the stand-in comes before any real CLI among them.
  const { PATH, SHELL } = withoutRealClis(home.path, join(home.path, 'bin'));
  Object.assign(home.env, { PATH: `${PATH}:${home.env.PATH}`, SHELL });
  const callsFile = join(home.path, 'calls.jsonl');

  function open(title, permissionMode = 'acceptEdits') {
    // The stand-in writes to the project folder named "shop".
    const session = home.claude({ title, cwd, pid: process.pid, ago: 20_000 });
    session.path = join(home.claudeRoot, 'projects', 'shop', `${session.id}.jsonl`);
    return session.write({ type: 'permission-mode', permissionMode }).prompt().ago(0);
  }
  return Object.assign(home, {
    open,
    limited: (title, { mode = undefined, resetsAt = Date.now() + HOUR } = {}) =>
      open(title, mode).hitLimit(resetsAt).exit(),
    triggers: async () => JSON.parse((await home.run(['trigger', 'list', '--json'])).stdout),
    calls: () =>
      existsSync(callsFile)
        ? readFileSync(callsFile, 'utf8')
            .trim()
            .split('\n')
            .map((line) => JSON.parse(line))
        : [],
  });
}
