import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Answer, fitAnswer } from '../../../src/core/answers/answer.ts';
import { diffLines } from '../../../src/core/answers/diff-lines.ts';
import { wholeRequest } from '../../../src/core/answers/request.ts';
import { requestGist } from '../../../src/core/answers/request-line.ts';
import { visible } from '../../../src/core/answers/visible.ts';
import { causeOf } from '../../../src/core/messages/message.ts';
import type { Request } from '../../../src/core/snapshot.ts';

const options = ['Café', 'Redis'].map((label) => ({ label, description: null }));
const question = wholeRequest('q', {
  kind: 'question',
  text: 'Which?',
  questions: [{ text: 'Which?', options, multiple: false, takesText: false }],
});
const command = wholeRequest('c', { kind: 'command', text: 'ls' });
const choose = (...choices: string[][]): Answer => ({ kind: 'choose', choices });

function refusalOf(request: Request, answer: Answer) {
  try {
    return fitAnswer(request, answer);
  } catch (error) {
    return causeOf(error).code;
  }
}

test.for<[Request, Answer, unknown]>([
  [question, choose([' cafe\u0301 ']), choose(['Café'])],
  [question, choose(['Mongo']), 'no-such-option'],
  [question, choose([' ']), 'answer-needs-choice'],
  [question, choose(['Café', 'Redis']), 'answer-one-choice'],
  [question, choose(['Café'], ['Redis']), 'answer-count'],
  [question, { kind: 'allow' }, 'answer-needs-choice'],
  [question, { kind: 'deny' }, 'answer-needs-choice'],
  [command, choose(['Yes']), 'answer-takes-no-choice'],
  [command, { kind: 'deny', message: 'No' }, { kind: 'deny' }],
  [wholeRequest('c', { kind: 'command', text: 'x'.repeat(100_001) }), { kind: 'allow' }, 'not-answerable'],
  [wholeRequest('c', { kind: 'command', text: null }), { kind: 'allow' }, 'not-answerable'],
])('an answer is fitted to its request, or refused (%#)', ([request, answer, expected]) => {
  expect(refusalOf(request, answer)).toEqual(expected);
});

test('hidden characters are named, and all else is left as it is', () => {
  expect(visible('ls\r\x1b[2K\u202e\u200b\u00a0\u3164\u{e0041}\n\t订单 é')).toBe(
    'ls<U+000D><U+001B>[2K<U+202E><U+200B><U+00A0><U+3164><U+E0041>\n\t订单 é',
  );
  const restores = (text: string) => {
    expect(visible(text)).not.toMatch(/(?![\n\t])[\p{Cc}\p{Cf}]/u);
    expect(visible(text).replace(/<U\+(\w+)>/g, (_, code) => String.fromCodePoint(Number.parseInt(code, 16)))).toBe(
      text,
    );
  };
  fc.assert(fc.property(fc.string({ unit: 'binary' }), restores), { seed: 15 });
});

test('a changed line that looks like a header stays a changed line', () => {
  expect(
    diffLines('--- a\n+++ a\n@@ -1 +1 @@\n--- x\n+++ y\n@@ -9,0 +9,1 @@\n+z\n--- /dev/null\n+++ b\n@@\n+new\n'),
  ).toEqual([
    { kind: 'file', from: 'a', to: 'a' },
    { kind: 'removed', text: '-- x' },
    { kind: 'added', text: '++ y' },
    { kind: 'gap' },
    { kind: 'added', text: 'z' },
    { kind: 'file', from: null, to: 'b' },
    { kind: 'added', text: 'new' },
  ]);
});

test('the gist of an edit is its files', () => {
  const text = '--- /shop/a.js\n+++ /dev/null\n@@\n-x\n--- /dev/null\n+++ C:\\shop\\b.js\n@@\n+y\n';
  expect(requestGist({ request: wholeRequest('e', { kind: 'edit', text }), detail: null })).toBe('a.js, b.js');
});
