import type { VNode } from 'preact';
import { Mark } from '../controls/mark.tsx';
import { useShortPath, useView } from '../view.ts';

export function Empty(): VNode | null {
  const { sources, links } = useView().snapshot;
  const shortPath = useShortPath();
  if (links.some(({ lastSeen }) => lastSeen.length > 0)) return null;
  return (
    <section class="empty">
      <h2>No sessions in the last day</h2>
      <p class="soft">Start Claude Code or Codex and it appears here. Looking in:</p>
      <ul>
        {sources.map(({ id, provider, root, host, found }) => (
          <li key={id}>
            <Mark provider={provider} />
            <code class="clip" title={root}>
              {host ? `${host}:${root}` : shortPath(root)}
            </code>
            <span class="soft">{found ? 'watching' : 'not there yet'}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
