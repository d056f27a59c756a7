import '../report/today.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { dayStart, MAX_DAYS } from '../../core/report/period.ts';
import type { Report } from '../../core/report/report.ts';
import { formatDay, wasQuiet } from '../../ui/report/words.ts';
import { Button, IconButton } from '../controls/buttons.tsx';
import { Choice } from '../controls/inputs.tsx';
import { Problems } from '../controls/problems.tsx';
import { Days } from '../report/days.tsx';
import { Figures } from '../report/figures.tsx';
import { Lanes } from '../report/lanes.tsx';
import { Story } from '../report/story.tsx';
import { Tokens } from '../report/tokens.tsx';
import { type Range, useReport } from '../report/use-report.ts';

const LENGTHS = { 1: 'Day', 7: '7 days', 30: '30 days' };

function headingOf({ daysAgo, days }: Range): [title: string, dates: string | null] {
  const day = (ago: number): string => formatDay(dayStart(Date.now(), -ago));
  const dates = days === 1 ? day(daysAgo) : `${day(daysAgo + days - 1)} to ${day(daysAgo)}`;
  const name = (days === 1 ? ['Today', 'Yesterday'] : [`Last ${days} days`])[daysAgo];
  return name ? [name, dates] : [dates, null];
}

function Content({ report, range, onPick }: { report: Report; range: Range; onPick: (range: Range) => void }): VNode {
  if (wasQuiet(report) && report.story.episodes.length === 0) {
    return (
      <div class="today-blank">
        <h2>{range.daysAgo === 0 && range.days === 1 ? 'Nothing has run today' : 'Nothing ran'}</h2>
        <p class="soft">Claude Code and Codex sessions appear here, with the time that they worked, waited and lost.</p>
      </div>
    );
  }
  return (
    <>
      <Figures time={report.time} />
      {range.days > 1 ? (
        <Days
          days={report.days}
          onPick={(row) => onPick({ daysAgo: Math.min(MAX_DAYS, range.daysAgo + row), days: 1 })}
        />
      ) : (
        <>
          {report.lanes?.[0] && <Lanes report={report} lanes={report.lanes} />}
          <Story story={report.story} />
        </>
      )}
      <Tokens report={report} />
    </>
  );
}

export default function Today(): VNode {
  const [range, setRange] = useState<Range>({ daysAgo: 0, days: 1 });
  const { answer, progress } = useReport(range);
  const [title, dates] = headingOf(range);
  const step = (back: number): void =>
    setRange(({ daysAgo, days }) => ({ days, daysAgo: Math.min(MAX_DAYS, Math.max(0, daysAgo + back * days)) }));
  useEffect(() => {
    document.title = 'Agent Island Today';
    // The arrows belong to a group of choices while one of them has the focus.
    document.onkeydown = ({ key, target }) => {
      if (/^Arrow(Left|Right)$/.test(key) && !(target instanceof HTMLInputElement)) step(key === 'ArrowLeft' ? 1 : -1);
    };
  }, []);
  return (
    <div class="today">
      <header>
        <h1>
          {title} <span>{dates}</span>
        </h1>
        {range.daysAgo > 0 && <Button onClick={() => setRange({ ...range, daysAgo: 0 })}>Today</Button>}
        <div class="today-steps">
          <IconButton icon="earlier" label="Earlier" onClick={() => step(1)} />
          <IconButton icon="later" label="Later" aria-disabled={range.daysAgo === 0} onClick={() => step(-1)} />
        </div>
        <Choice
          label="Period"
          value={`${range.days}`}
          options={LENGTHS}
          onChange={(days) => setRange({ ...range, days: Number(days) })}
        />
      </header>
      <main aria-busy={answer?.range !== range}>
        {progress !== null ? (
          <div class="today-blank">
            <progress value={progress} aria-label="Reading transcripts" />
            <p class="soft">Reading transcripts. Next time, only what is new is read.</p>
          </div>
        ) : answer?.report ? (
          <>
            <Problems of={answer.report.problems} />
            <Content report={answer.report} range={answer.range} onPick={setRange} />
          </>
        ) : (
          answer && <Problems of={[{ subject: 'The report could not be made', message: answer.failure ?? '' }]} />
        )}
      </main>
    </div>
  );
}
