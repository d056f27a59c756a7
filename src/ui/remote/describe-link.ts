import type { Link, Snapshot } from '../../core/snapshot.ts';
import type { Words } from '../i18n/words.ts';

export function describeLink({ remote, say }: Words, link: Link | undefined, { sessions }: Snapshot): string {
  if (!link || link.state === 'connecting') return remote.connecting;
  if (link.state === 'disconnected')
    return say({ code: 'disconnected', cause: link.message ?? { code: 'connection-closed' } });
  const count = sessions.filter(({ host }) => host === link.host).length;
  return [remote.connected(count), link.message && say(link.message)].filter(Boolean).join(' · ');
}
