import type { Problem } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import { words } from '../words.ts';
import { paint } from './paint.ts';
import type { Cell } from './table.ts';

/** A cell for each line. */
export const problemCells = (problems: Problem[]): Cell[] =>
  problems.flatMap(({ subject, message }): Cell[] => [
    { text: `! ${plainLine(words.say(message), 500)}`, style: 'yellow' },
    { text: `  ${plainLine(words.say(subject), 500)}` },
  ]);

/** A block of a view, with a blank line above it. */
export const problemLines = (problems: Problem[]): string[] =>
  problems.length > 0 ? ['', ...problemCells(problems).map(({ style, text }) => paint(style, text))] : [];

export function warn(problems: Problem[]): void {
  for (const { subject, message } of problems)
    console.error(plainLine(`${words.say(subject)}: ${words.say(message)}`, 1000));
}
