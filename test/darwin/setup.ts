// Runs the unit suite on Linux as if on a Mac: the code takes its macOS paths, and the programs that it calls
// are stand-ins. It proves those paths run, and nothing about macOS itself.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll } from 'vitest';
import which from 'which';

const folder = mkdtempSync(join(tmpdir(), 'darwin-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const pretend = join(folder, 'pretend.cjs');
writeFileSync(
  pretend,
  `Object.defineProperty(process, 'platform', { value: 'darwin', configurable: true });
process.execPath = ${JSON.stringify(join(folder, 'node'))};`,
);

const STAND_INS = {
  node: `NODE_OPTIONS="--require ${pretend} $NODE_OPTIONS" exec '${process.execPath}' "$@"`,
  // Like the one of macOS, it knows no long option, and adds the environment for -E.
  ps: `for word; do
  shift
  case $word in
    --*) echo "ps: illegal option -- -" >&2; exit 1 ;;
    -E*) set -- "$@" e -ww ;;
    *) set -- "$@" "$word" ;;
  esac
done
exec '${which.sync('ps')}' "$@"`,
  lsof: `exec '${which.sync('lsof')}' "$@"`,
  osascript: 'echo "execution error: Not authorized to send Apple events. (-1743)" >&2; exit 1',
  open: 'echo "No application knows how to open $*" >&2; exit 1',
  afplay: 'test -f "$1"',
};
for (const [name, script] of Object.entries(STAND_INS))
  writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });

process.env.PATH = folder + delimiter + process.env.PATH;
await import(pretend);
