import { visible } from '../../core/answers/visible.ts';
import type { Question, Request } from '../../core/snapshot.ts';
import { words } from '../words.ts';

const linesOf = (text: string): string[] => visible(text.replace(/\n$/, '')).replaceAll('\t', '    ').split('\n');

const questionLines = ({ text, options }: Question): string[] => [
  ...linesOf(text),
  ...options.flatMap(({ label, description }, index) =>
    linesOf(`  ${index + 1}. ${label}${description ? ` (${description})` : ''}`),
  ),
];

/** The whole request, with hidden characters named. The lines are not wrapped, and must not be cut. */
export function requestLines({ kind, text, tool, cwd, reason, questions, staysInTerminal }: Request): string[] {
  return [
    ...(tool && (kind === 'other' || text === null) ? linesOf(`Tool: ${tool}`) : []),
    ...(cwd ? linesOf(`In: ${cwd}`) : []),
    ...(reason ? linesOf(`Why: ${reason}`) : []),
    ...(questions?.length ? questions.flatMap(questionLines) : text === null ? [] : linesOf(text)),
    ...(staysInTerminal ? [words.answers.staysInTerminal] : []),
  ];
}
