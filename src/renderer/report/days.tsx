import './timeline.css';
import type { VNode } from 'preact';
import type { Day } from '../../core/report/report.ts';
import { dayAxis, onDayAxis } from '../../ui/report/axis.ts';
import { words } from '../words.ts';
import { Ruler, spanOf } from './ruler.tsx';

/** A row for each day, newest first. `onPick` is told how many rows down the click was. */
export function Days({ days, onPick }: { days: Day[]; onPick: (row: number) => void }): VNode {
  const axis = dayAxis(words());
  return (
    <section class="timeline" aria-label={words().report.timeline}>
      <Ruler axis={axis} />
      {days.toReversed().map((day, row) => (
        <button
          key={day.date}
          type="button"
          class="lane"
          title={words().report.times({ ...day.sessionTime, working: day.time.working })}
          onClick={() => onPick(row)}
        >
          <span class="lane-name">{words().day(day.from, day.from)}</span>
          <span class="track">
            {onDayAxis(day).map(({ kind, from, to }) => (
              <span key={from} class="stretch brief" data-activity={kind} style={spanOf(axis, from, to)} />
            ))}
          </span>
          <span class="lane-total">{day.time.working > 0 && words().hours(day.time.working)}</span>
        </button>
      ))}
    </section>
  );
}
