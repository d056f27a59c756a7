import type { VNode } from 'preact';
import { Mark } from '../controls/mark.tsx';
import { useShortPath, useView } from '../view.ts';
import { words } from '../words.ts';

export function Empty(): VNode | null {
  const { snapshot, isLooking } = useView();
  const { sources, links } = snapshot;
  const { empty } = words().app;
  const shortPath = useShortPath();
  if (isLooking) return <p class="empty soft">{empty.looking}</p>;
  if (links.some(({ lastSeen }) => lastSeen.length > 0)) return null;
  return (
    <section class="empty">
      <h2>{empty.title}</h2>
      <p class="soft">{empty.startOne}</p>
      <ul>
        {sources.map(({ id, provider, root, host, found }) => (
          <li key={id}>
            <Mark provider={provider} />
            <code class="clip" title={root}>
              {host ? `${host}:${root}` : shortPath(root)}
            </code>
            <span class="soft">{found ? empty.watching : empty.notThere}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
