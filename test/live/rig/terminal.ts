import { expect, vi } from 'vitest';
import type { ProviderId } from '../../../src/core/snapshot.ts';
import { SCREENS } from './clis.ts';

export type Tmux = (...args: string[]) => Promise<string>;

/** Retries until the check stops throwing. Generous, because a real CLI on a busy machine is slow. */
export const eventually = <T>(check: () => T | Promise<T>, timeout = 45_000) =>
  vi.waitFor(check, { timeout, interval: 100 });

/** A user at a tmux pane, who has started a CLI from a shell. */
export async function openTerminal(tmux: Tmux, provider: ProviderId, flags?: string) {
  const shell = ['bash', '--norc', '--noprofile'];
  const pane = await tmux('new-session', '-d', '-P', '-F', '#{pane_id}', '-x', '120', '-y', '50', ...shell);
  const screen = () => tmux('capture-pane', '-p', '-J', '-t', pane);
  const press = async (...keys: string[]) => void (await tmux('send-keys', '-t', pane, ...keys));
  const until = (isShown: (text: string) => boolean, wanted: unknown) =>
    eventually(async () => {
      const text = await screen();
      if (!isShown(text)) throw new Error(`The screen does not show ${wanted}:\n${text.trimEnd()}`);
    });
  const see = (wanted: string | RegExp) =>
    until((text) => (typeof wanted === 'string' ? text.includes(wanted) : wanted.test(text)), wanted);

  async function type(line: string) {
    const times = (text: string) => text.split(line).length;
    const before = times(await screen());
    await press('-l', '--', line);
    await until((text) => times(text) > before, line);
  }

  async function submit(line: string) {
    await type(line);
    // Codex takes an Enter right after fast typing for part of a paste, unless a cursor key comes between.
    await press('End', 'Enter');
  }

  await press(`clear; ${provider} ${flags ?? SCREENS[provider].flags}`, 'Enter');
  await see(SCREENS[provider].ready);

  return {
    pane,
    screen,
    see,
    press,
    type,
    submit,
    seeApproval: () => see(SCREENS[provider].approval),
    async approve() {
      const isAsking = async () => SCREENS[provider].approval.test(await screen());
      await see(SCREENS[provider].approval);
      // Claude Code ignores keys for a moment after it asks.
      while (await isAsking()) {
        await press('Enter');
        await eventually(async () => expect(await isAsking()).toBe(false), 1500).catch(() => {});
      }
    },
    async exit() {
      await submit(SCREENS[provider].exit);
      await see(/^\$\s*$(?![\s\S]*\S)/m);
    },
  };
}
