import type { Activity, Day, Figures, Lane, Mark, Stretch } from '../../core/report/report.ts';
import { noTime } from '../../core/report/stretches.ts';
import { DAY } from '../../core/time.ts';
import { type Axis, onDayAxis } from '../../ui/report/axis.ts';
import { words } from '../words.ts';
import { paint, type Style } from './paint.ts';

type Look = [shape: string, style: Style];

/** Each has its own shape, so that it reads without colour. */
export const LOOKS: Record<Activity | Mark['kind'], Look> = {
  working: ['█', 'cyan'],
  waiting: ['░', 'yellow'],
  stopped: ['▒', 'red'],
  limited: ['L', 'red'],
  error: ['E', 'red'],
  resumed: ['>', 'cyan'],
};
const NOTHING: Look = ['·', 'dim'];

export const legend = (withMarks: boolean): string =>
  Object.entries({ ...words.report.activities, ...(withMarks && words.report.marks) })
    .map(([kind, name]) => {
      const [shape, style] = LOOKS[kind as keyof typeof LOOKS];
      return `${paint(style, shape)} ${paint('dim', name.toLowerCase())}`;
    })
    .join('  ');

/** For an hour of work, by how much of it there was. */
const BARS = [...'▁▂▄▆█'].map((shape): Look => [shape, LOOKS.working[1]]);

/** Cuts a range into equal cells, and gives the share of each, from 0 to 1, that each activity took. */
function sharesOf(stretches: Stretch[], from: number, to: number, cells: number): Figures[] {
  const shares = Array.from({ length: cells }, noTime);
  const length = (to - from) / cells;
  for (const stretch of stretches) {
    const start = Math.max(0, (stretch.from - from) / length);
    const end = Math.min(cells, (stretch.to - from) / length);
    for (let cell = Math.floor(start); cell < end; cell++)
      (shares[cell] as Figures)[stretch.kind] += Math.min(end, cell + 1) - Math.max(start, cell);
  }
  return shares;
}

function lookOf({ working, waiting, stopped }: Figures): Look {
  const most = Math.max(working, waiting, stopped);
  if (most === 0) return NOTHING;
  return most === working ? LOOKS.working : most === stopped ? LOOKS.stopped : LOOKS.waiting;
}

function draw(cells: Look[]): string {
  let line = '';
  for (let start = 0, end = 1; start < cells.length; end++) {
    const look = cells[start] as Look;
    if (cells[end] === look) continue;
    line += paint(look[1], look[0].repeat(end - start));
    start = end;
  }
  return line;
}

export const dayStrip = (day: Day): string =>
  draw(
    sharesOf(onDayAxis(day), 0, DAY, 24).map((shares) => {
      const look = lookOf(shares);
      return (look === LOOKS.working && BARS[Math.floor(shares.working * BARS.length)]) || look;
    }),
  );

export function laneStrip({ stretches, marks }: Lane, { from, to }: Axis, width: number): string {
  const cells = sharesOf(stretches, from, to, width).map(lookOf);
  for (const { kind, at } of marks) {
    const cell = Math.min(width - 1, Math.floor(((at - from) / (to - from)) * width));
    // A stop is not hidden by the resume that follows it at once.
    if (kind !== 'resumed' || (cells[cell] !== LOOKS.limited && cells[cell] !== LOOKS.error)) cells[cell] = LOOKS[kind];
  }
  return draw(cells);
}

export function ruler({ from, to, ticks }: Axis, width: number): string {
  let line = '';
  for (const { at, label } of ticks) {
    const cell = Math.floor(((at - from) / (to - from)) * width);
    if ((line === '' || cell > line.length) && cell + label.length <= width) line = line.padEnd(cell) + label;
  }
  return line.padEnd(width);
}
