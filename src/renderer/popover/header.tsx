import type { VNode } from 'preact';
import { signalsOf } from '../../core/attention.ts';
import { PROVIDER_NAMES } from '../../core/describe.ts';
import { summarize } from '../../core/overview.ts';
import { PROVIDERS } from '../../core/snapshot.ts';
import { Mark } from '../controls/mark.tsx';
import { useView } from '../view.ts';

export function Header(): VNode {
  const { sessions } = useView().snapshot;
  const signals = signalsOf(sessions);
  return (
    <header class="popover-header">
      <h1 class="for-readers">Agent Island</h1>
      {PROVIDERS.map((provider) => (
        <div key={provider} class="provider">
          <Mark provider={provider} {...signals[provider]} moving />
          <p>
            <strong class="clip">{PROVIDER_NAMES[provider]}</strong>
            <span class="clip">{summarize(sessions, provider)}</span>
          </p>
        </div>
      ))}
    </header>
  );
}
