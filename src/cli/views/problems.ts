import type { Problem } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import { words } from '../words.ts';
import { paint } from './paint.ts';

/** A block of a view, with a blank line above it. */
export function problemLines(problems: Problem[]): string[] {
  const lines = problems.flatMap(({ subject, message }) => [
    paint('yellow', `! ${plainLine(words.say(message), 500)}`),
    `  ${plainLine(words.say(subject), 500)}`,
  ]);
  return lines.length > 0 ? ['', ...lines] : [];
}

export function warn(problems: Problem[]): void {
  for (const { subject, message } of problems)
    console.error(plainLine(`${words.say(subject)}: ${words.say(message)}`, 1000));
}
