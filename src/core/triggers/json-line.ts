import type * as z from 'zod/mini';

/** A line of JSON in the given shape, or null. */
export function readLine<Shape extends z.ZodMiniType>(shape: Shape, line: string): z.output<Shape> | null {
  try {
    return shape.safeParse(JSON.parse(line)).data ?? null;
  } catch {
    return null;
  }
}
