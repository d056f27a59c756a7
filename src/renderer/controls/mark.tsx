import './mark.css';
import type { VNode } from 'preact';
import type { Point, ProviderId } from '../../core/snapshot.ts';
import { BAR, CORE_RADIUS, LINE_WIDTH, type MarkLook, markOf, outlineOf, toneOf } from '../../ui/marks.ts';
import { providers } from '../view.ts';

const pathOf = (points: Point[]): string => `M${points.map(([x, y]) => `${x.toFixed(3)} ${y.toFixed(3)}`).join(' ')}`;

interface Props extends Partial<MarkLook> {
  provider: ProviderId;
  moving?: boolean;
}

/** Sized by the font. Each part is its own SVG, so that the compositor moves it with no repaint. */
export function Mark({ provider, state = 'idle', count = 0, dot = false, asks = false, moving = false }: Props): VNode {
  const look = { state, count, dot, asks };
  const mark = markOf(outlineOf(providers(), provider), look);
  const layer = (name: string, shape: VNode): VNode => (
    <svg key={name} class={name} viewBox="-1 -1 2 2" stroke-width={LINE_WIDTH} aria-hidden="true">
      {shape}
    </svg>
  );
  return (
    <span class="mark" data-provider={provider} data-state={toneOf(look)} data-moving={moving}>
      {layer(
        mark.spins ? 'mark-spins' : 'mark-body',
        <path d={`${pathOf(mark.outline)}Z`} fill={mark.solid ? 'currentColor' : 'none'} />,
      )}
      {mark.breathes && layer('mark-core', <circle r={CORE_RADIUS} />)}
      {mark.glyph.length > 0 && layer('mark-glyph', <path d={mark.glyph.map(pathOf).join('')} />)}
      {mark.bar &&
        layer(
          'mark-bar',
          <g>
            <path d={pathOf(BAR.line)} stroke="var(--surface)" stroke-width={BAR.width + 2 * BAR.gap} />
            <path d={pathOf(BAR.line)} stroke-width={BAR.width} />
          </g>,
        )}
      {mark.dot && <span class="mark-dot" />}
    </span>
  );
}
