import type { Problem } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import { paint } from './paint.ts';

/** A block of a view, with a blank line above it. */
export function problemLines(problems: Problem[]): string[] {
  const lines = problems.flatMap(({ subject, message }) => [
    paint('yellow', `! ${plainLine(message, 500)}`),
    `  ${plainLine(subject, 500)}`,
  ]);
  return lines.length > 0 ? ['', ...lines] : [];
}

export function warn(problems: Problem[]): void {
  for (const { subject, message } of problems) console.error(plainLine(`${subject}: ${message}`, 1000));
}
