import './usage.css';
import type { VNode } from 'preact';
import { GAUGES_HINT } from '../../ui/alerts/banners.ts';
import { describeUsageAge, type Gauge, gaugeOf } from '../../ui/overview.ts';
import { IconButton } from '../controls/buttons.tsx';
import { Tags } from '../controls/tags.tsx';
import type { Act } from '../controls/use-status.ts';
import { useView } from '../view.ts';
import { words } from '../words.ts';

const TONES = { low: 'idle', high: 'your-turn', full: 'stalled' } as const;
const STATUS_LINE_COMMAND = 'agent-island statusline';

function Meter({ name, percent, reset, runsOutAt, level, now }: Gauge & { now: number }): VNode {
  const { usage } = words().app;
  return (
    <div class="gauge" data-state={TONES[runsOutAt === null ? level : 'high']}>
      <span>{name}</span>
      <strong>{percent === null ? '–' : words().percent(percent)}</strong>
      <progress max={100} value={percent ?? 0} aria-label={usage.used(name)} />
      <span class="gauge-note">{reset}</span>
      {runsOutAt !== null && (
        <span class="gauge-note gauge-pace" title={usage.atThisPace(runsOutAt, now)}>
          {usage.runsOutIn(runsOutAt - now)}
        </span>
      )}
    </div>
  );
}

/** For the agents in use here whose figures come only through their status line, and never have. */
function Hint({ act }: { act: Act }): VNode | null {
  const { snapshot, providers, tray, closedBanners } = useView();
  const lacks = (id: string): boolean =>
    tray.indicators.some(({ provider, counts }) => provider === id && counts.listed > 0) &&
    snapshot.sources.every(({ provider, usage }) => provider !== id || usage.length === 0);
  const names = providers.filter(({ id, needsStatusLine }) => needsStatusLine && lacks(id)).map(({ name }) => name);
  // While requests wait, the room is theirs.
  if (names.length === 0 || tray.count > 0 || closedBanners.includes(GAUGES_HINT)) return null;
  return (
    <div class="usage-hint">
      <p>
        {words().app.usage.howToGet(names)} <code>{STATUS_LINE_COMMAND}</code>
      </p>
      <IconButton
        icon="close"
        label={words().app.problems.close}
        onClick={() => act({ type: 'close-banner', key: GAUGES_HINT })}
      />
    </div>
  );
}

export function Usage({ now, act }: { now: number; act: Act }): VNode {
  const sources = useView().snapshot.sources.filter((source) => source.usage.length > 0);
  const { app, providerName } = words();
  return (
    <>
      {sources.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls when there are many accounts, and keys must reach that
        <ul class="usage" aria-label={app.usage.title} tabIndex={0}>
          {sources.map((source) => (
            <li key={source.id}>
              <p>
                <strong>{providerName(source.provider)}</strong>
                <Tags of={source} />
                <span title={app.usage.age}>{describeUsageAge(words(), source.usage, now)}</span>
              </p>
              {source.usage.map((usage) => (
                <Meter key={usage.window} {...gaugeOf(words(), usage, now)} now={now} />
              ))}
            </li>
          ))}
        </ul>
      )}
      <Hint act={act} />
    </>
  );
}
