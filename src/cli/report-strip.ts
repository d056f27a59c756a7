import type { Axis } from '../core/report/axis.ts';
import type { Activity, Day, Lane, Mark } from '../core/report/report.ts';
import { Slots } from '../core/report/stretches.ts';
import { ACTIVITY_WORDS, MARK_WORDS } from '../core/report/words.ts';
import { paint, type Style } from './table.ts';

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

function draw(cells: (keyof typeof LOOKS | null)[]): string {
  let line = '';
  for (let start = 0, end = 1; start < cells.length; end++) {
    const kind = cells[start];
    if (end < cells.length && cells[end] === kind) continue;
    const look = kind ? LOOKS[kind] : NOTHING;
    line += paint(look[1], look[0].repeat(end - start));
    start = end;
  }
  return line;
}

export const dayStrip = ({ hours }: Day): string => draw(hours);

export function laneStrip({ stretches, marks }: Lane, { from, to }: Axis, width: number): string {
  const slots = new Slots(from, to, width);
  for (const stretch of stretches) slots.add(stretch.kind, stretch.from, stretch.to);
  const cells: (keyof typeof LOOKS | null)[] = slots.mainActivities();
  for (const { kind, at } of marks) {
    const cell = Math.min(width - 1, Math.floor(((at - from) / (to - from)) * width));
    // A stop is not hidden by the resume that follows it at once.
    if (kind !== 'resumed' || (cells[cell] !== 'limited' && cells[cell] !== 'error')) cells[cell] = kind;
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
