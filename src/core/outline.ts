import type { Point } from './snapshot.ts';

const STEPS_PER_ARC = 6;

export function arc(x: number, y: number, radius: number, fromDegrees: number, toDegrees: number): Point[] {
  const steps = Math.max(STEPS_PER_ARC, Math.ceil(Math.abs(toDegrees - fromDegrees) / 22));
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = ((fromDegrees + ((toDegrees - fromDegrees) * step) / steps) * Math.PI) / 180;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

/** Arcs around the centre, each facing outward, the first one up. */
export const rosette = (count: number, distance: number, radius: number, halfSpan: number): Point[] =>
  Array.from({ length: count }, (_, index) => -90 + (360 * index) / count).flatMap((facing) => {
    const angle = (facing * Math.PI) / 180;
    return arc(distance * Math.cos(angle), distance * Math.sin(angle), radius, facing - halfSpan, facing + halfSpan);
  });

/** Points from a flat list of x and y. */
export const line = (...values: number[]): Point[] =>
  values.flatMap((x, index) => (index % 2 === 0 ? [[x, values[index + 1] ?? 0] as const] : []));

/** Half an outline, and the same again turned about the centre. */
export const withHalfTurn = (half: Point[]): Point[] => [...half, ...half.map(([x, y]): Point => [-x, -y])];
