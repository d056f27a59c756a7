import type { Point } from '../../core/snapshot.ts';
import { useView } from '../view.ts';
import './mark.css';
import type { VNode } from 'preact';
import type { Indicator } from '../../core/alerts/tray-state.ts';
import type { ProviderId } from '../../core/snapshot.ts';
import { CORE_RADIUS, LINE_WIDTH, markOf } from '../../ui/marks.ts';

const pathOf = (points: Point[]): string => `M${points.map(([x, y]) => `${x.toFixed(3)} ${y.toFixed(3)}`).join(' ')}`;

interface Props extends Partial<Indicator> {
  provider: ProviderId;
  moving?: boolean;
}

/** Sized by the font. Each part is its own SVG, so that the compositor moves it with no repaint. */
export function Mark({ provider, state = 'idle', count = 0, dot = false, moving = false }: Props): VNode {
  const mark = markOf(useView().providers.find(({ id }) => id === provider)?.mark ?? [], { state, count, dot });
  const layer = (name: string, shape: VNode): VNode => (
    <svg key={name} class={name} viewBox="-1 -1 2 2" stroke-width={LINE_WIDTH} aria-hidden="true">
      {shape}
    </svg>
  );
  return (
    <span class="mark" data-provider={provider} data-state={state} data-moving={moving}>
      {layer(
        mark.spins ? 'mark-spins' : 'mark-body',
        <path d={`${pathOf(mark.outline)}Z`} fill={mark.solid ? 'currentColor' : 'none'} />,
      )}
      {mark.breathes && layer('mark-core', <circle r={CORE_RADIUS} />)}
      {mark.glyph.length > 0 && layer('mark-glyph', <path d={mark.glyph.map(pathOf).join('')} />)}
      {mark.dot && <span class="mark-dot" />}
    </span>
  );
}
