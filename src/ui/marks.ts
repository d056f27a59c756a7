import type { Look } from '../core/alerts/tray-state.ts';
import { arc, line } from '../core/outline.ts';
import type { Point, ProviderId, ProviderInfo, State } from '../core/snapshot.ts';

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
  /** A stop whose exclamation mark has given way to a count stands on a bar. */
  bar: boolean;
}

export const LINE_WIDTH = 0.19;
export const CORE_RADIUS = 0.33;
export const DOT = { centre: [0.68, -0.68] as Point, radius: 0.3, gap: 0.14 };
export const BAR = { line: line(-0.86, 0.88, 0.86, 0.88), width: 0.24, gap: 0.14 };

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

const QUESTION = [[...arc(0, -0.19, 0.2, 190, 400), ...line(0, 0.08)], line(0, 0.4, 0, 0.42)];

/** What a mark shows. One session's request `asks`, where a mark for many has a count. */
export type MarkLook = Look & { asks?: boolean };

function glyphOf({ state, count, asks }: MarkLook): Point[][] {
  const digit = count === 0 ? null : (DIGITS[count - 1] ?? MANY);
  if (state === 'stalled') return digit ?? EXCLAMATION;
  if (state !== 'your-turn') return [];
  return asks ? QUESTION : (digit ?? CHEVRON);
}

/** A finished turn has a colour of its own, apart from a request's. */
export type Tone = State | 'finished';

export const toneOf = ({ state, count, asks }: MarkLook): Tone =>
  state === 'your-turn' && count === 0 && !asks ? 'finished' : state;

/** Another machine may have an agent that this release does not know, which is a plain circle. */
export const outlineOf = (providers: ProviderInfo[], id: ProviderId): Point[] =>
  providers.find((provider) => provider.id === id)?.mark ?? arc(0, 0, 0.85, 0, 360);

export const markOf = (outline: Point[], look: MarkLook): Mark => ({
  outline,
  solid: look.state === 'your-turn' || look.state === 'stalled',
  spins: look.state === 'your-turn',
  breathes: look.state === 'working',
  glyph: glyphOf(look),
  dot: look.dot,
  bar: look.state === 'stalled' && look.count > 0,
});

/** A mark for one agent. */
export type AgentLook = Look & { provider: ProviderId };

/** As many as the menu bar and the island have room for. */
export const MOST_MARKS = 3;

export const anyMoves = (looks: Look[]): boolean =>
  looks.map((look) => markOf([], look)).some((mark) => mark.spins || mark.breathes);

export const isAtRest = ({ state, dot }: Look): boolean => state === 'idle' && !dot;
