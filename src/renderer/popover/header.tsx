import type { VNode } from 'preact';
import { PROVIDER_NAMES } from '../../core/describe.ts';
import { PROVIDERS } from '../../core/snapshot.ts';
import { marksOf, summarize } from '../../ui/overview.ts';
import { Mark } from '../controls/mark.tsx';
import { useView } from '../view.ts';

export function Header(): VNode {
  const { snapshot } = useView();
  const signals = marksOf(snapshot);
  return (
    <header class="popover-header">
      <h1 class="for-readers">Agent Island</h1>
      {PROVIDERS.map((provider) => (
        <div key={provider} class="provider">
          <Mark provider={provider} {...signals[provider]} moving />
          <p>
            <strong class="clip">{PROVIDER_NAMES[provider]}</strong>
            <span class="clip">{summarize(snapshot, provider)}</span>
          </p>
        </div>
      ))}
    </header>
  );
}
