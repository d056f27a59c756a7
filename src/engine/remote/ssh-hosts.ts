import type { Hub } from '../hub.ts';
import type { SshLink } from './ssh-link.ts';

/** Keeps a link to each host in the settings. */
export default function followHosts(hub: Hub): () => void {
  const links = new Map<string, { command: string; link: SshLink }>();
  let isStopped = false;

  async function follow(): Promise<void> {
    if (hub.settings.hosts.length + links.size === 0) return;
    const { SshLink } = await import('./ssh-link.ts');
    if (isStopped) return;
    const wanted = new Map(hub.settings.hosts.map((host) => [host.name, host]));
    for (const [name, { command, link }] of links) {
      if (wanted.get(name)?.command === command) continue;
      link.close();
      links.delete(name);
      hub.setPart(`ssh ${name}`, null);
    }
    for (const [name, host] of wanted) {
      if (links.has(name)) continue;
      links.set(name, { command: host.command, link: new SshLink(host, (part) => hub.setPart(`ssh ${name}`, part)) });
    }
  }

  hub
    .on('settings', () => hub.inBackground(follow()))
    .on('wake', () => {
      for (const { link } of links.values()) link.wake();
    });
  hub.inBackground(follow());
  return () => {
    isStopped = true;
    for (const { link } of links.values()) link.close();
  };
}
