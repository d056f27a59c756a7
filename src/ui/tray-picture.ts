import type { Indicator } from '../core/alerts/tray-state.ts';
import type { Point, ProviderInfo, State } from '../core/snapshot.ts';
import { CORE_RADIUS, DOT, isAtRest, LINE_WIDTH, type Mark, markOf } from './marks.ts';

/** A menu bar takes a wide picture; other trays take only a square. */
export type TrayShape = 'wide' | 'square';

interface Picture {
  width: number;
  height: number;
  /** Premultiplied BGRA. */
  pixels: Uint8Array;
}

type Colour = readonly [blue: number, green: number, red: number];

// Nothing says how light the bar is, so each of these keeps a contrast of 3 to 1 on white and on near black.
const COLOURS: Record<State, Colour> = {
  idle: [0x93, 0x8a, 0x87],
  working: [0xf6, 0x88, 0x3f],
  'your-turn': [0x00, 0x80, 0xcc],
  stalled: [0x42, 0x3e, 0xf0],
};

const WIDE_GAP = 0.2;
const SHARED_SQUARE = 0.6;

/** Where a mark goes, in units of the picture's height. */
interface Slot {
  indicator: Indicator;
  left: number;
  top: number;
  size: number;
}

function slotsOf(indicators: Indicator[], shape: TrayShape): Slot[] {
  if (shape === 'wide') {
    return indicators.map((indicator, index) => ({ indicator, left: index * (1 + WIDE_GAP), top: 0, size: 1 }));
  }
  // Two marks in 16 pixels are small, so one that alone has something to say gets the whole square.
  const speaking = indicators.filter((indicator) => !isAtRest(indicator));
  if (speaking.length === 1) return speaking.map((indicator) => ({ indicator, left: 0, top: 0, size: 1 }));
  return indicators.map((indicator, index) => {
    const offset = ((1 - SHARED_SQUARE) * index) / (indicators.length - 1);
    return { indicator, left: offset, top: offset, size: SHARED_SQUARE };
  });
}

/** The distance to a line. Inside a closed one it is negative. */
function distanceTo(points: Point[], closed: boolean, x: number, y: number): number {
  let nearest = Number.POSITIVE_INFINITY;
  let inside = false;
  let from = points.at(closed ? -1 : 0) as Point;
  for (const to of points) {
    const dx = to[0] - from[0];
    const dy = to[1] - from[1];
    const px = x - from[0];
    const py = y - from[1];
    const along = Math.min(1, Math.max(0, (px * dx + py * dy) / (dx * dx + dy * dy) || 0));
    nearest = Math.min(nearest, (px - along * dx) ** 2 + (py - along * dy) ** 2);
    if (closed && from[1] > y !== to[1] > y && px < (dx * py) / dy) inside = !inside;
    from = to;
  }
  return Math.sqrt(nearest) * (inside ? -1 : 1);
}

/** How far a point is from the mark's ink; negative within it. */
function inkDistance(mark: Mark, phase: number, x: number, y: number): number {
  const angle = mark.spins ? -phase * Math.PI : 0;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const edge = distanceTo(mark.outline, true, x * cos - y * sin, x * sin + y * cos);
  let ink = (mark.solid ? edge : Math.abs(edge)) - LINE_WIDTH / 2;
  if (mark.breathes) ink = Math.min(ink, Math.hypot(x, y) - CORE_RADIUS * (0.8 + 0.2 * Math.cos(phase * 2 * Math.PI)));
  for (const stroke of mark.glyph) ink = Math.max(ink, LINE_WIDTH * 0.55 - distanceTo(stroke, false, x, y));
  if (!mark.dot) return ink;
  const dot = Math.hypot(x - DOT.centre[0], y - DOT.centre[1]) - DOT.radius;
  return Math.min(dot, Math.max(ink, DOT.gap - dot));
}

/** One frame of the tray icon. `phase` runs from 0 to 1 through a loop, and 0 is the still picture. */
export function drawTray(
  providers: ProviderInfo[],
  indicators: Indicator[],
  shape: TrayShape,
  height: number,
  phase: number,
): Picture {
  const slots = slotsOf(indicators, shape);
  const width = Math.round(height * Math.max(...slots.map((slot) => slot.left + slot.size)));
  const pixels = new Uint8Array(width * height * 4);
  for (const { indicator, left, top, size } of slots) {
    const mark = markOf(providers.find(({ id }) => id === indicator.provider)?.mark ?? [], indicator);
    const radius = (size * height) / 2;
    for (let index = 0; index < width * height; index++) {
      const x = ((index % width) + 0.5 - left * height) / radius - 1;
      const y = (Math.floor(index / width) + 0.5 - top * height) / radius - 1;
      if (Math.abs(x) > 1.05 || Math.abs(y) > 1.05) continue;
      const cover = Math.min(1, 0.5 - inkDistance(mark, phase, x, y) * radius);
      if (cover * 255 <= (pixels[index * 4 + 3] ?? 0)) continue;
      const onDot = mark.dot && Math.hypot(x - DOT.centre[0], y - DOT.centre[1]) < DOT.radius + DOT.gap / 2;
      const [blue, green, red] = COLOURS[onDot ? 'your-turn' : indicator.state];
      pixels.set([blue * cover, green * cover, red * cover, 255 * cover], index * 4);
    }
  }
  return { width, height, pixels };
}
