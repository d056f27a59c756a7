import type { Hub } from '../../hub.ts';

/** The variable lets another system stand in for Windows, and an empty one turns WSL off. */
const SHARE = process.env.AGENT_ISLAND_WSL_SHARE ?? (process.platform === 'win32' ? '\\\\wsl$' : '');

/** Follows the running WSL distributions, while the setting is on. */
export default function followWsl(hub: Hub): () => void {
  if (!SHARE || process.env.AGENT_ISLAND_DEMO) return () => {};
  let running: AbortController | null = null;
  const follow = (): void => {
    if (hub.settings.wsl === (running !== null)) return;
    running?.abort();
    running = hub.settings.wsl ? new AbortController() : null;
    const signal = running?.signal;
    if (signal) hub.inBackground(import('./rounds.ts').then(({ runRounds }) => runRounds(hub, SHARE, signal)));
  };
  hub.on('settings', follow);
  follow();
  return () => {
    hub.off('settings', follow);
    running?.abort();
  };
}
