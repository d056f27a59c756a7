import { Fragment, type VNode } from 'preact';
import type { Activity, Report } from '../../core/report/report.ts';
import { MINUTE } from '../../core/time.ts';
import { hoursAndMinutes } from '../../ui/i18n/calendar.ts';
import { FIGURES } from '../../ui/report/shown.ts';
import { words } from '../words.ts';

/** Work is shown on the clock. Waits and stops are added up, since on the clock any other session's work hides them. */
function Figure({ kind, onClock, added }: { kind: Activity; onClock: number; added: number }): VNode {
  const { report, number } = words();
  const time = kind === 'working' ? onClock : added;
  const aside = kind === 'working' ? report.overAllSessions(added) : report.withNothingAtWork(onClock);
  return (
    <div title={report.meanings[kind]}>
      <dt>
        <span class="swatch" data-activity={kind} />
        {report.figures[kind]}
      </dt>
      <dd data-none={time === 0}>
        {hoursAndMinutes(time).map(([count, unit]) => (
          <Fragment key={unit}>
            {number(count)}
            <small> {report.units[unit]} </small>
          </Fragment>
        ))}
      </dd>
      {added - onClock >= MINUTE && <dd>{aside}</dd>}
      {kind === 'working' && time >= MINUTE && <dd>{report.mayHoldApprovals}</dd>}
    </div>
  );
}

export const Figures = ({ report: { time, sessionTime } }: { report: Report }): VNode => (
  <dl class="figures">
    {FIGURES.map((kind) => (
      <Figure key={kind} kind={kind} onClock={time[kind]} added={sessionTime[kind]} />
    ))}
  </dl>
);
