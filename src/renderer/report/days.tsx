import './timeline.css';
import type { VNode } from 'preact';
import type { Day, Figures } from '../../core/report/report.ts';
import { DAY_AXIS } from '../../ui/report/axis.ts';
import { describeFigures, FIGURES, formatDay, formatHours } from '../../ui/report/words.ts';
import { Ruler, shareOf } from './ruler.tsx';

/** An hour's activities side by side, each as long as it lasted. */
function stretchesIn(shares: Figures, hour: number): VNode[] {
  let start = hour;
  return FIGURES.filter((kind) => shares[kind] > 0).map((kind) => {
    const style = { left: shareOf(DAY_AXIS, start), width: shareOf(DAY_AXIS, shares[kind]) };
    start += shares[kind];
    return <span key={`${hour} ${kind}`} class="stretch hour" data-activity={kind} style={style} />;
  });
}

/** A row for each day, newest first. `onPick` is told how many rows down the click was. */
export const Days = ({ days, onPick }: { days: Day[]; onPick: (row: number) => void }): VNode => (
  <section class="timeline" aria-label="Timeline">
    <Ruler axis={DAY_AXIS} />
    {days.toReversed().map(({ date, from, hours, time }, row) => (
      <button key={date} type="button" class="lane" title={describeFigures(time)} onClick={() => onPick(row)}>
        <span class="lane-name">{formatDay(from)}</span>
        <span class="track">{hours.flatMap(stretchesIn)}</span>
        <span class="lane-total">{time.working > 0 && formatHours(time.working)}</span>
      </button>
    ))}
  </section>
);
