import { words } from '../words.ts';
import './usage.css';
import type { VNode } from 'preact';
import { describeUsageAge, type Gauge, gaugeOf } from '../../ui/overview.ts';
import { Tags } from '../controls/tags.tsx';
import { useView } from '../view.ts';

const TONES = { low: 'idle', high: 'your-turn', full: 'stalled' } as const;

const Meter = ({ name, percent, reset, level }: Gauge): VNode => (
  <div class="gauge" data-state={TONES[level]}>
    <span>{name}</span>
    <strong>{percent === null ? '–' : `${percent}%`}</strong>
    <progress max={100} value={percent ?? 0} aria-label={`${name}, used`} />
    <span class="clip gauge-reset">{reset}</span>
  </div>
);

export function Usage({ now }: { now: number }): VNode | null {
  const sources = useView().snapshot.sources.filter((source) => source.usage.length > 0);
  if (sources.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls when there are many accounts, and keys must reach that
    <ul class="usage" aria-label="Usage limits" tabIndex={0}>
      {sources.map((source) => (
        <li key={source.id}>
          <p>
            <strong>{words().providerName(source.provider)}</strong>
            <Tags of={source} />
            <span title="When the provider gave these figures">{describeUsageAge(source.usage, now)}</span>
          </p>
          {source.usage.map((usage) => (
            <Meter key={usage.window} {...gaugeOf(usage, now)} />
          ))}
        </li>
      ))}
    </ul>
  );
}
