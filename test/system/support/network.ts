import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { BIN, type scratchHome, spawnForTest } from '../../support/home.ts';
import { startNtfy, startSshd } from './servers.mjs';
import { soon } from './soon.ts';

type Home = ReturnType<typeof scratchHome>;

/** Lets `home` reach these homes through a real sshd, by their names. */
export async function sshdFor(home: Home, homes: Record<string, string>) {
  const sshd = await startSshd(join(home.path, 'ssh'), homes);
  onTestFinished(() => sshd.kill());
  home.env.PATH = `${sshd.bin}:${home.env.PATH}`;
  return sshd;
}

export async function ntfyFor(home: Home) {
  const ntfy = await startNtfy(join(home.path, 'ntfy'));
  onTestFinished(() => ntfy.kill());
  return {
    ...ntfy,
    push: { url: ntfy.url, token: ntfy.token },
    texts: async () => (await ntfy.received()).map(({ title, message }) => `${title} | ${message}`),
  };
}

/** Resolves, once it acts, with a way to read its log. */
export async function startDaemon(home: Home) {
  let log = '';
  const daemon = spawnForTest(process.execPath, [BIN, 'daemon'], { env: home.env });
  for (const stream of [daemon.stdout, daemon.stderr]) stream.on('data', (text) => (log += text));
  await soon(() => log).toContain('Running triggers and pushes');
  return () => log;
}
