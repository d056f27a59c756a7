import type { Activity, Day, Figures, Lane, Mark } from '../../core/report/report.ts';
import { mainActivity, Slots } from '../../core/report/stretches.ts';
import type { Axis } from '../../ui/report/axis.ts';
import { ACTIVITY_WORDS, MARK_WORDS } from '../../ui/report/words.ts';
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
  Object.entries({ ...ACTIVITY_WORDS, ...(withMarks && MARK_WORDS) })
    .map(([kind, words]) => {
      const [shape, style] = LOOKS[kind as keyof typeof LOOKS];
      return `${paint(style, shape)} ${paint('dim', words.toLowerCase())}`;
    })
    .join('  ');

/** For an hour of work, by how much of it there was. */
const BARS = [...'▁▂▄▆█'].map((shape): Look => [shape, LOOKS.working[1]]);

function lookOf(shares: Figures): Look {
  const kind = mainActivity(shares);
  return kind ? LOOKS[kind] : NOTHING;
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

export const dayStrip = ({ hours }: Day): string =>
  draw(
    hours.map((shares) => {
      const look = lookOf(shares);
      return (look === LOOKS.working && BARS[Math.floor(shares.working * BARS.length)]) || look;
    }),
  );

export function laneStrip({ stretches, marks }: Lane, { from, to }: Axis, width: number): string {
  const slots = new Slots(from, to, width);
  for (const stretch of stretches) slots.add(stretch.kind, stretch.from, stretch.to);
  const cells = slots.shares().map(lookOf);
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
