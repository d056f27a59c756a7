import { mostUrgentOf, requestsBeyond, type TrayState } from '../core/alerts/tray-state.ts';
import type { Point, ProviderInfo } from '../core/snapshot.ts';
import {
  type AgentLook,
  BAR,
  CORE_RADIUS,
  DOT,
  LINE_WIDTH,
  type Mark,
  MOST_MARKS,
  markOf,
  outlineOf,
  type Tone,
  toneOf,
} from './marks.ts';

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
const COLOURS: Record<Tone, Colour> = {
  idle: [0x93, 0x8a, 0x87],
  working: [0xf6, 0x88, 0x3f],
  'your-turn': [0x00, 0x80, 0xcc],
  finished: [0x5c, 0x9e, 0x1a],
  stalled: [0x42, 0x3e, 0xf0],
};

const WIDE_GAP = 0.2;

/** A square has room for one mark: the most urgent agent's, with the count and the dot of all. */
export function marksFor(tray: TrayState, shape: TrayShape): AgentLook[] {
  const chosen = mostUrgentOf(tray.indicators, shape === 'wide' ? MOST_MARKS : 1);
  const hidesRequests = shape === 'wide' && requestsBeyond(tray, chosen) > 0;
  return chosen.map((indicator) => {
    const { state, count, dot } = shape === 'wide' ? indicator : tray;
    return { provider: indicator.provider, state, count, dot: dot || (hidesRequests && indicator === chosen.at(-1)) };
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
  if (mark.bar) {
    const bar = distanceTo(BAR.line, false, x, y) - BAR.width / 2;
    ink = Math.min(bar, Math.max(ink, BAR.gap - bar));
  }
  if (!mark.dot) return ink;
  const dot = Math.hypot(x - DOT.centre[0], y - DOT.centre[1]) - DOT.radius;
  return Math.min(dot, Math.max(ink, DOT.gap - dot));
}

/** One frame of the tray icon. `phase` runs from 0 to 1 through a loop, and 0 is the still picture. */
export function drawTray(providers: ProviderInfo[], looks: AgentLook[], height: number, phase: number): Picture {
  const width = Math.round(height * (looks.length * (1 + WIDE_GAP) - WIDE_GAP));
  const pixels = new Uint8Array(width * height * 4);
  const radius = height / 2;
  for (const [place, look] of looks.entries()) {
    const mark = markOf(outlineOf(providers, look.provider), look);
    const left = place * (1 + WIDE_GAP) * height;
    for (let index = 0; index < width * height; index++) {
      const x = ((index % width) + 0.5 - left) / radius - 1;
      const y = (Math.floor(index / width) + 0.5) / radius - 1;
      if (Math.abs(x) > 1.05) continue;
      const cover = Math.min(1, 0.5 - inkDistance(mark, phase, x, y) * radius);
      if (cover <= 0) continue;
      const onDot = mark.dot && Math.hypot(x - DOT.centre[0], y - DOT.centre[1]) < DOT.radius + DOT.gap / 2;
      const [blue, green, red] = COLOURS[onDot ? 'your-turn' : toneOf(look)];
      pixels.set([blue * cover, green * cover, red * cover, 255 * cover], index * 4);
    }
  }
  return { width, height, pixels };
}
