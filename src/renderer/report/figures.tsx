import type { VNode } from 'preact';
import type { Activity, Figures as Times } from '../../core/report/report.ts';
import { FIGURE_WORDS, FIGURES, formatHours } from '../../ui/report/words.ts';

const MEANINGS: Record<Activity, string> = {
  working: 'Time on the clock in which at least one agent worked.',
  waiting: 'Time in which no agent worked and one waited for your answer.',
  stopped: 'Time in which no agent worked and one was stopped by a limit or an error.',
};

export const Figures = ({ time }: { time: Times }): VNode => (
  <dl class="figures">
    {FIGURES.map((kind) => (
      <div key={kind} title={MEANINGS[kind]}>
        <dt>
          <span class="swatch" data-activity={kind} />
          {FIGURE_WORDS[kind]}
        </dt>
        <dd data-none={time[kind] === 0}>
          {formatHours(time[kind])
            .split(/( [a-z]+ ?)/)
            .map((part, index) => (index % 2 ? <small key={part}>{part}</small> : part))}
        </dd>
      </div>
    ))}
  </dl>
);
