import type { VNode } from 'preact';
import { marksOf, summarize } from '../../ui/overview.ts';
import { Mark } from '../controls/mark.tsx';
import { useView } from '../view.ts';
import { words } from '../words.ts';

export function Header(): VNode {
  const { snapshot } = useView();
  const indicators = marksOf(snapshot);
  return (
    <header class="popover-header">
      <h1 class="for-readers">Agent Island</h1>
      {indicators.map(({ provider, ...indicator }) => (
        <div key={provider} class="provider">
          <Mark provider={provider} {...indicator} moving />
          <p>
            <strong class="clip">{words().providerName(provider)}</strong>
            <span class="clip">{summarize(snapshot, provider)}</span>
          </p>
        </div>
      ))}
    </header>
  );
}
