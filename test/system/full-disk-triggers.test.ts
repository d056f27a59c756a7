import { mkdirSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { BIN, scratchHome } from '../support/home.ts';

// With one page left, a longer write is cut short rather than refused.
const SCRIPT = `
  trigger() { "$NODE" "$BIN" trigger "$@"; }
  mount -t tmpfs -o size=64k none "$AGENT_ISLAND_HOME" || exit
  trigger add "$ID" --every 1 >/dev/null
  cat /dev/zero >"$AGENT_ISLAND_HOME/filler" 2>/dev/null
  trigger add "$ID" --every 2
  truncate -s -4096 "$AGENT_ISLAND_HOME/filler"
  trigger add "$ID" --every 3 --message="$LONG"
  mount -o remount,bind,ro "$AGENT_ISLAND_HOME"
  trigger remove "$ID"
  trigger run "$ID"
  trigger list --json
`;

test('a full, nearly full or read-only disk loses no trigger, sends nothing, and is named', async () => {
  const home = scratchHome();
  const { id } = home.claude({ cwd: home.path, ago: 60_000 }).prompt().finish();
  mkdirSync(home.data);
  const { stdout, stderr } = await execa('unshare', ['--map-root-user', '--mount', 'sh', '-c', SCRIPT], {
    env: { ...home.env, NODE: process.execPath, BIN, ID: id, LONG: 'x'.repeat(4000) },
    extendEnv: false,
    reject: false,
  });
  expect(stderr).toMatch(/^.*is full\n.*is full\n.*is read-only\n.*is read-only$/);
  expect(JSON.parse(stdout)).toMatchObject([{ hours: 1, history: [] }]);
});
