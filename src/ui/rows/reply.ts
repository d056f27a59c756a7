import { plainLine } from '../../core/text.ts';

const SENTENCE_END = /(?<=[.!?:])\s+|(?<=[。！？：])\s*|\n+/u;
/** A last paragraph shorter than this needs what came before it. */
const SHORT_PARAGRAPH = 30;

/** The end of a reply as one line of at most `length` characters: its last whole sentences, since a question comes last. */
export function endOf(reply: string, length: number): string {
  const lastParagraph =
    reply
      .trim()
      .split(/\n\s*\n/)
      .at(-1) ?? '';
  const sentences = (lastParagraph.length < SHORT_PARAGRAPH ? reply : lastParagraph)
    .split(SENTENCE_END)
    .map((sentence) => [...plainLine(sentence, reply.length)])
    .filter((sentence) => sentence.length > 0);
  let end = sentences.pop() ?? [];
  if (end.length > length)
    return `…${end
      .slice(1 - length)
      .join('')
      .trimStart()}`;
  for (const sentence of sentences.reverse()) {
    if (sentence.length + 1 + end.length > length) break;
    end = [...sentence, ' ', ...end];
  }
  return end.join('');
}
