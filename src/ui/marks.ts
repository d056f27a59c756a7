import type { Indicator, Look } from '../core/alerts/tray-state.ts';
import { arc, line } from '../core/outline.ts';
import type { Point } from '../core/snapshot.ts';

/** One description for the tray's pixels and the pages' SVG. Every state differs in form, so none relies on colour. */
export interface Mark {
  /** A closed line. Half a turn maps it onto itself, so that a spin can loop there. */
  outline: Point[];
  solid: boolean;
  spins: boolean;
  /** Has a core, which swells and shrinks. */
  breathes: boolean;
  /** Open lines, cut out of a solid body. They stay upright while it spins. */
  glyph: Point[][];
  dot: boolean;
}

export const LINE_WIDTH = 0.19;
export const CORE_RADIUS = 0.33;
export const DOT = { centre: [0.68, -0.68] as Point, radius: 0.3, gap: 0.14 };

const CHEVRON = [line(-0.1, -0.3, 0.2, 0, -0.1, 0.3)];
const EXCLAMATION = [line(0, -0.42, 0, 0.06), line(0, 0.39, 0, 0.42)];
const MANY = [line(-0.3, 0, 0.3, 0), line(0, -0.3, 0, 0.3)];
const DIGITS = [
  [line(-0.16, -0.23, 0.06, -0.38, 0.06, 0.38)],
  [[...arc(0, -0.17, 0.21, 190, 400), ...line(-0.21, 0.36, 0.23, 0.36)]],
  [arc(0, -0.2, 0.18, 200, 450), arc(0, 0.18, 0.2, -90, 160)],
  [line(0.1, 0.38, 0.1, -0.38, -0.28, 0.17, 0.26, 0.17)],
  [[...line(0.19, -0.37, -0.14, -0.37), ...arc(-0.01, 0.14, 0.24, -130, 145)]],
  [arc(0, 0.16, 0.22, 0, 360), line(0.09, -0.39, -0.19, 0.05)],
  [line(-0.22, -0.36, 0.23, -0.36, -0.07, 0.38)],
  [arc(0, -0.21, 0.18, 0, 360), arc(0, 0.18, 0.21, 0, 360)],
  [arc(0, -0.16, 0.22, 0, 360), line(-0.09, 0.39, 0.19, -0.05)],
];

function glyphOf({ state, count }: Look): Point[][] {
  if (state === 'stalled') return EXCLAMATION;
  if (state !== 'your-turn') return [];
  return count === 0 ? CHEVRON : (DIGITS[count - 1] ?? MANY);
}

export const markOf = (outline: Point[], signal: Look): Mark => ({
  outline,
  solid: signal.state === 'your-turn' || signal.state === 'stalled',
  spins: signal.state === 'your-turn',
  breathes: signal.state === 'working',
  glyph: glyphOf(signal),
  dot: signal.dot,
});

export const anyMoves = (indicators: Indicator[]): boolean =>
  indicators.map((indicator) => markOf([], indicator)).some((mark) => mark.spins || mark.breathes);

export const isAtRest = (signal: Indicator): boolean => signal.state === 'idle' && !signal.dot;
