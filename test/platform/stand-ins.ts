import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/**
 * Puts shell scripts of these names first on a home's PATH. Returns a reader of their calls,
 * each as the program's name and its arguments.
 */
export function standIns(home, scripts: Record<string, string>): () => string[][] {
  const log = join(home.path, 'calls');
  for (const [name, script] of Object.entries(scripts)) {
    const record = `{ printf '%s\\037' ${name} "$@"; printf '\\036'; } >> '${log}'`;
    chmodSync(home.write(`stand-ins/${name}`, `#!/bin/sh\n${record}\n${script}\n`), 0o755);
  }
  home.env.PATH = join(home.path, 'stand-ins') + delimiter + home.env.PATH;
  const calls = () => (existsSync(log) ? readFileSync(log, 'utf8').split('\x1e').slice(0, -1) : []);
  return () => calls().map((call) => call.split('\x1f').slice(0, -1));
}

/** Makes the command take this machine for another system. */
export function pretend(home, platform: NodeJS.Platform): void {
  const preload = home.write(
    'pretend.cjs',
    `Object.defineProperty(process, 'platform', { value: '${platform}', configurable: true });`,
  );
  home.env.NODE_OPTIONS = `--require ${JSON.stringify(preload)}`;
}
