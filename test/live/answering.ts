import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { ProviderId, Request } from '../../src/core/snapshot.ts';
import { eventually, openRig } from './rig/rig.ts';

export const question = (text: string, ...labels: string[]) => ({
  question: text,
  header: 'Choice',
  options: labels.map((label) => ({ label, description: `Go with ${label}` })),
});

export const call = (name: string, input: unknown) => ({ calls: [{ name, input }] });

/** A rig with one real CLI open, followed by `watch`. For Claude Code, the plugin is installed and the daemon runs. */
export async function openAsking(
  provider: ProviderId,
  { plugin = provider === 'claude', codexConfig = [], claudeSettings = {} } = {},
) {
  const rig = await openRig({ claudeSettings });
  appendFileSync(join(rig.home, '.codex', 'config.toml'), ['', ...codexConfig].join('\n'));
  const data = join(rig.home, '.config', 'agent-island');
  async function startDaemon() {
    const daemon = rig.island('daemon');
    let printed = '';
    daemon.stdout.on('data', (chunk) => {
      printed += chunk;
    });
    await eventually(() => expect(printed).toContain('Running'));
    const kill = async () => void (daemon.kill('SIGKILL') && (await daemon));
    return { kill };
  }
  if (plugin) expect((await rig.island('plugin', 'install')).stdout).toContain(': installed');
  const daemon = plugin ? await startDaemon() : null;
  const snapshots = await rig.watch();
  const terminal = await rig.open(provider);
  const row = () => snapshots.at(-1)?.sessions.find(({ surface }) => surface !== 'headless');
  const answered = new Set<string>();
  let prompts = 0;

  /** The next request that has not been answered, once it is as expected. */
  const request = (expected: object = { answerable: true }): Promise<Request> =>
    eventually(async () => {
      const current = row()?.request;
      expect(answered.has(current?.id ?? '') ? null : current, await terminal.screen()).toMatchObject(expected);
      return current as Request;
    });
  async function prompt(...replies) {
    const text = `Step number ${++prompts}.`;
    rig.model.script(text, ...replies);
    await terminal.submit(text);
    await eventually(() => expect(JSON.stringify(rig.model.requests.map(({ said }) => said))).toContain(text));
  }
  return {
    ...rig,
    data,
    daemon,
    startDaemon,
    terminal,
    row,
    request,
    prompt,
    async answer({ id }: Request, ...flags: string[]) {
      const result = await rig.island('answer', row()?.id ?? '', '--request', id, ...flags);
      if (result.exitCode === 0) answered.add(id);
      return result.exitCode === 0 ? result.stdout : `${result.exitCode} ${result.stderr}`;
    },
    settled: (reason = 'done') => eventually(async () => expect(row()?.reason, await terminal.screen()).toBe(reason)),
    has: (name: string) => existsSync(join(rig.project, name)),
    /** Waits until the model has been sent this text. */
    told: (text: string) =>
      eventually(() => expect(JSON.stringify(rig.model.requests.at(-1)?.body).replaceAll('\\', '')).toContain(text)),
    /** The processes of the plugin's hooks of that kind. */
    async hooks(kind: 'request' | 'wake') {
      const { stdout } = await rig.run('ps', '-eww', '-o', 'pid=,args=');
      return stdout.split('\n').filter((line) => line.includes(`plugin hook claude ${kind} ${data}`));
    },
  };
}
