import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Obstacle } from '../../core/messages/answers.ts';
import type { Session } from '../../core/snapshot.ts';
import { Button } from '../controls/buttons.tsx';
import { useIntent } from '../use-intent.ts';
import { useShortPath } from '../view.ts';
import { words } from '../words.ts';
import { usePlugins } from './use-plugins.ts';

function PluginOffer({ source, onAdded }: { source: string; onAdded(): void }): VNode | null {
  const { send, busy, refusal } = useIntent();
  const shortPath = useShortPath();
  const path = usePlugins()[0]?.find((each) => each.source === source)?.path;
  const { plugin } = words().answers;
  const add = async (): Promise<void> => {
    if ((await send({ type: 'set-plugin', source, installed: true }))?.ok) onAdded();
  };
  if (!path) return null;
  return (
    <div class="request-note">
      <p role={refusal ? 'alert' : undefined}>{refusal ?? plugin.offer(shortPath(path))}</p>
      <Button disabled={busy} onClick={add}>
        {plugin.add}
      </Button>
    </div>
  );
}

/** Why a request cannot be answered from here, and the way to mend that where there is one. */
export function ObstacleNote({ session, obstacle }: { session: Session; obstacle: Obstacle }): VNode {
  const [isAdded, setAdded] = useState(false);
  const { plugin, obstacles } = words().answers;
  const { host, source } = session;
  const needsPlugin = obstacle === 'needs-plugin';
  if (needsPlugin && host === null && !isAdded) return <PluginOffer source={source} onAdded={() => setAdded(true)} />;
  const text = isAdded ? plugin.added : needsPlugin && host ? plugin.offerOnHost(host) : obstacles[obstacle];
  return <p class="request-note">{text}</p>;
}
