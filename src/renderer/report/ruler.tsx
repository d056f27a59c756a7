import './timeline.css';
import type { VNode } from 'preact';
import type { Axis } from '../../ui/report/axis.ts';

export const shareOf = ({ from, to }: Axis, time: number): string => `${(100 * (time - from)) / (to - from)}%`;

export const spanOf = (axis: Axis, from: number, to: number): { left: string; width: string } => ({
  left: shareOf(axis, from),
  width: shareOf(axis, axis.from + to - from),
});

/** The hours: labels that stay in view, and lines behind the lanes. */
export const Ruler = ({ axis, now = Number.POSITIVE_INFINITY }: { axis: Axis; now?: number }): VNode => (
  <>
    <div class="ruler" aria-hidden="true" data-crowded={axis.ticks.length > 6}>
      <div>
        {axis.ticks.map(({ at, label }) => (
          <span key={at} style={{ left: shareOf(axis, at) }}>
            {label}
          </span>
        ))}
      </div>
    </div>
    <div class="rules">
      {axis.ticks.map(({ at }) => (
        <div key={at} style={{ left: shareOf(axis, at) }} />
      ))}
      {now <= axis.to && <div class="rule-now" style={{ left: shareOf(axis, now) }} />}
    </div>
  </>
);
