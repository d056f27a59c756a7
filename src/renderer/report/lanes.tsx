import './timeline.css';
import type { VNode } from 'preact';
import { placeText } from '../../core/alerts/place.ts';
import type { Mark as Incident, Lane, Report } from '../../core/report/report.ts';
import { type Axis, axisOf } from '../../ui/report/axis.ts';
import { describeMark } from '../../ui/report/story-text.ts';
import { Mark } from '../controls/mark.tsx';
import { words } from '../words.ts';
import { Ruler, shareOf, spanOf } from './ruler.tsx';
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
  const label = [words().report.times(lane.time), ...lane.marks.map((mark) => describeMark(words(), mark))];
  return (
    <div class="track" role="img" aria-label={label.join(' · ')}>
      {lane.stretches.map(({ kind, from, to }) => (
        <span
          key={from}
          class="stretch"
          data-activity={kind}
          style={spanOf(axis, from, to)}
          title={words().report.stretch[kind](from, to)}
        />
      ))}
      {lane.marks.map((mark) => (
        <span
          key={`${mark.kind} ${mark.at}`}
          class="event"
          style={{ left: shareOf(axis, mark.at) }}
          title={describeMark(words(), mark)}
        >
          <Pin kind={mark.kind} />
        </span>
      ))}
    </div>
  );
}

function Name({ lane }: { lane: Lane }): VNode {
  const title = lane.title || words().report.untitled;
  const place = placeText(lane);
  return (
    <p class="lane-name" title={[title, words().providerName(lane.provider), place].join('\n')}>
      <Mark provider={lane.provider} />
      <span class="clip">{title}</span>
      <span class="soft clip">{place}</span>
    </p>
  );
}

/** Sessions that were stopped, and then the busiest. */
const byInterest = (a: Lane, b: Lane): number =>
  Math.sign(b.marks.length) - Math.sign(a.marks.length) || b.time.working - a.time.working;

export function Lanes({ report, lanes }: { report: Report; lanes: Lane[] }): VNode {
  const axis = axisOf(words(), report, MOST_TICKS);
  const [busiest, toggle] = useShortlist(lanes.toSorted(byInterest), FEW_LANES);
  const chosen = new Set(busiest);
  const shown = lanes.filter((lane) => chosen.has(lane));
  const kinds = (Object.keys(GLYPHS) as Incident['kind'][]).filter((kind) =>
    shown.some(({ marks }) => marks.some((mark) => mark.kind === kind)),
  );
  return (
    <section aria-label={words().report.timeline}>
      <div class="timeline">
        <Ruler axis={axis} now={report.now} />
        <ul>
          {shown.map((lane) => (
            <li key={lane.uid} class="lane">
              <Name lane={lane} />
              <Track lane={lane} axis={axis} />
              <p class="lane-total">{words().hours(lane.time.working)}</p>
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
              {words().report.marks[kind]}
            </span>
          ))}
        </p>
      </div>
    </section>
  );
}
