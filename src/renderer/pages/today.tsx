import '../report/today.css';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { dayStart, MAX_DAYS } from '../../core/report/period.ts';
import type { Report } from '../../core/report/report.ts';
import { wasQuiet } from '../../ui/report/shown.ts';
import { Button, IconButton } from '../controls/buttons.tsx';
import { Choice } from '../controls/inputs.tsx';
import { Problems } from '../controls/problems.tsx';
import { Days } from '../report/days.tsx';
import { Figures } from '../report/figures.tsx';
import { Lanes } from '../report/lanes.tsx';
import { Story } from '../report/story.tsx';
import { Tokens } from '../report/tokens.tsx';
import { type Range, useReport } from '../report/use-report.ts';
import { words } from '../words.ts';

const LENGTHS = [1, 7, 30];

function headingOf({ daysAgo, days }: Range): [title: string, dates: string | null] {
  const { report, day } = words();
  const now = Date.now();
  const last = dayStart(now, -daysAgo);
  const dates = days === 1 ? day(last, now) : report.dates(dayStart(last, 1 - days), last, now);
  const name = (days === 1 ? [report.today, report.yesterday] : [report.lastDays(days)])[daysAgo];
  return name ? [name, dates] : [dates, null];
}

function Content({ report, range, onPick }: { report: Report; range: Range; onPick: (range: Range) => void }): VNode {
  if (wasQuiet(report) && report.story.episodes.length === 0) {
    return (
      <div class="today-blank">
        <h2>{range.daysAgo === 0 && range.days === 1 ? words().report.nothingToday : words().report.nothingThen}</h2>
        <p class="soft">{words().report.whatAppears}</p>
      </div>
    );
  }
  return (
    <>
      <Figures report={report} />
      {range.days > 1 ? (
        <Days
          days={report.days}
          onPick={(row) => onPick({ daysAgo: Math.min(MAX_DAYS, range.daysAgo + row), days: 1 })}
        />
      ) : (
        <>
          {report.lanes?.[0] && <Lanes report={report} lanes={report.lanes} />}
          {report.laterStory && <Story story={report.laterStory} />}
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
  const text = words().report;
  // The view changes with every step of every session, and none of this is drawn from it.
  const content = useMemo(
    () => answer?.report && <Content report={answer.report} range={answer.range} onPick={setRange} />,
    [answer, text],
  );
  useEffect(() => {
    document.title = text.windowTitle;
  }, [text]);
  useEffect(() => {
    // The arrows belong to a group of choices while one of them has the focus.
    document.onkeydown = ({ key, target, isComposing }) => {
      if (!isComposing && /^Arrow(Left|Right)$/.test(key) && !(target instanceof HTMLInputElement))
        step(key === 'ArrowLeft' ? 1 : -1);
    };
  }, []);
  return (
    <div class="today">
      <header>
        <h1>
          {title} <span>{dates}</span>
        </h1>
        {range.daysAgo > 0 && <Button onClick={() => setRange({ ...range, daysAgo: 0 })}>{text.today}</Button>}
        <div class="today-steps">
          <IconButton icon="earlier" label={text.earlier} onClick={() => step(1)} />
          <IconButton icon="later" label={text.later} aria-disabled={range.daysAgo === 0} onClick={() => step(-1)} />
        </div>
        <Choice
          label={text.period}
          value={`${range.days}`}
          options={Object.fromEntries(LENGTHS.map((days) => [days, text.periodOf(days)]))}
          onChange={(days) => setRange({ ...range, days: Number(days) })}
        />
      </header>
      <main aria-busy={answer?.range !== range}>
        {progress !== null ? (
          <div class="today-blank">
            <progress value={progress} aria-label={text.reading} />
            <p class="soft">{text.readingOnce}</p>
          </div>
        ) : answer?.report ? (
          <>
            <Problems of={answer.report.problems} />
            {content}
          </>
        ) : (
          answer?.failure && <Problems of={[{ subject: { code: 'report-failed' }, message: answer.failure }]} />
        )}
      </main>
    </div>
  );
}
