import { projectOf } from '../../core/snapshot.ts';
import { words } from '../words.ts';
import './timeline.css';
import type { VNode } from 'preact';
import type { Mark as Incident, Lane, Report } from '../../core/report/report.ts';
import { timeOfDay } from '../../core/time.ts';
import { type Axis, axisOf } from '../../ui/report/axis.ts';
import { ACTIVITY_WORDS, describeFigures, describeMark, formatHours, MARK_WORDS } from '../../ui/report/words.ts';
import { Mark } from '../controls/mark.tsx';
import { Ruler, shareOf } from './ruler.tsx';
import { useShortlist } from './shortlist.tsx';

const FEW_LANES = 10;
const MOST_TICKS = 9;
const GLYPHS: Record<Incident['kind'], string> = {
  limited: 'M5.5 4.75v4.5M8.5 4.75v4.5',
  error: 'M7 4v3.5M7 10v.01',
  resumed: 'M6 4.5L8.75 7 6 9.5',
};

const Pin = ({ kind }: Pick<Incident, 'kind'>): VNode => (
  <svg class="pin" data-kind={kind} viewBox="0 0 14 14" aria-hidden="true">
    <circle cx="7" cy="7" r="7" />
    <path d={GLYPHS[kind]} />
  </svg>
);

function Track({ lane, axis }: { lane: Lane; axis: Axis }): VNode {
  return (
    <div class="track" role="img" aria-label={[describeFigures(lane.time), ...lane.marks.map(describeMark)].join('. ')}>
      {lane.stretches.map(({ kind, from, to }) => (
        <span
          key={from}
          class="stretch"
          data-activity={kind}
          style={{ left: shareOf(axis, from), width: shareOf(axis, axis.from + to - from) }}
          title={`${ACTIVITY_WORDS[kind]}, ${timeOfDay(from)} to ${timeOfDay(to)} (${formatHours(to - from)})`}
        />
      ))}
      {lane.marks.map((mark) => (
        <span
          key={`${mark.kind} ${mark.at}`}
          class="event"
          style={{ left: shareOf(axis, mark.at) }}
          title={describeMark(mark)}
        >
          <Pin kind={mark.kind} />
        </span>
      ))}
    </div>
  );
}

/** Sessions that were stopped, and then the busiest. */
const byInterest = (a: Lane, b: Lane): number =>
  Math.sign(b.marks.length) - Math.sign(a.marks.length) || b.time.working - a.time.working;

export function Lanes({ report, lanes }: { report: Report; lanes: Lane[] }): VNode {
  const axis = axisOf(report, MOST_TICKS);
  const [busiest, toggle] = useShortlist(lanes.toSorted(byInterest), FEW_LANES);
  const shown = lanes.filter((lane) => busiest.includes(lane));
  const kinds = (Object.keys(MARK_WORDS) as Incident['kind'][]).filter((kind) =>
    shown.some(({ marks }) => marks.some((mark) => mark.kind === kind)),
  );
  return (
    <section aria-label="Timeline">
      <div class="timeline">
        <Ruler axis={axis} now={report.now} />
        <ul>
          {shown.map((lane) => (
            <li key={lane.uid} class="lane">
              <p class="lane-name" title={`${lane.title}\n${words().providerName(lane.provider)} · ${projectOf(lane)}`}>
                <Mark provider={lane.provider} />
                <span class="clip">{lane.title}</span>
              </p>
              <Track lane={lane} axis={axis} />
              <p class="lane-total">{formatHours(lane.time.working)}</p>
            </li>
          ))}
        </ul>
      </div>
      <div class="timeline-foot">
        {toggle}
        <p class="legend">
          {kinds.map((kind) => (
            <span key={kind}>
              <Pin kind={kind} />
              {MARK_WORDS[kind]}
            </span>
          ))}
        </p>
      </div>
    </section>
  );
}
