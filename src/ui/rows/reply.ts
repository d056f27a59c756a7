import { plainLine } from '../../core/text.ts';

const SENTENCE_END = /(?<=[.!?:])\s+|(?<=[。！？：])\s*|\n+/u;

/** The end of a reply as one line of at most `length` characters: its last whole sentences, since a question comes last. */
export function endOf(reply: string, length: number): string {
  const sentences = reply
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
