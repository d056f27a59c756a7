import { expect, test } from 'vitest';
import { Panel } from '../../../src/cli/watch/panel.ts';
import { session } from '../../support/sessions.ts';

const asking = (fields = {}) =>
  session({
    reason: 'approval',
    request: { id: 'r1', kind: 'command', text: 'npm publish', options: [], answerable: true, ...fields },
  });

/** A panel on a small screen, with a clock that the test moves. */
function panelOf(row, height = 20) {
  const panel = new Panel(row);
  let now = 1e6;
  const draw = () => panel.draw(30, height, now);
  draw();
  return {
    panel,
    draw,
    pass: (time) => (now += time),
    press: (...names) =>
      names
        .map((name) => {
          const answer = panel.press({ name, text: name.length === 1 ? name : '', isPasted: false }, now);
          draw();
          return answer;
        })
        .at(-1),
  };
}

test('allow waits half a second after the request appears or changes, and Enter never allows', () => {
  const { panel, draw, press, pass } = panelOf(asking());
  pass(499);
  expect(press('y')).toBeNull();
  pass(1);
  expect([press('return'), press('y')]).toEqual([null, { kind: 'allow' }]);
  panel.update(asking({ id: 'r2', text: 'rm -r dist' }));
  expect(draw().lines.join('\n')).toContain('rm -r dist');
  expect(press('y')).toBeNull();
});

test('allow is offered only once every line has been in sight', () => {
  const words = Array.from({ length: 80 }, (_, index) => `word${index}`);
  const { draw, press, pass } = panelOf(asking({ text: words.join(' ') }), 10);
  let seen = draw().lines.join('\n');
  while (draw().keys.includes('Space more')) {
    pass(1000);
    expect([press('y'), draw().keys.includes('y allow once')]).toEqual([null, false]);
    press(' ');
    seen += draw().lines.join('\n');
  }
  expect(new Set(seen.match(/word\d+/g))).toEqual(new Set(words));
  pass(500);
  expect(press('y')).toEqual({ kind: 'allow' });
});

test('nothing is offered on a screen with no room for the request, or for one that is not answerable', () => {
  const cramped = panelOf(asking(), 4);
  const secret = panelOf(asking({ answerable: false, obstacle: 'secret' }));
  for (const { pass } of [cramped, secret]) pass(1000);
  expect([cramped.press('y'), secret.press('y'), secret.press('n')]).toEqual([null, null, null]);
  expect(secret.draw().lines.join('')).toContain('secret');
});

test('a refusal takes a reason where the agent does, and a y in it allows nothing', () => {
  expect(panelOf(asking()).press('n')).toEqual({ kind: 'deny' });
  const { press, pass } = panelOf(asking({ takesMessage: true }));
  pass(1000);
  expect([press('n', 'w', 'h', 'y'), press('x', 'backspace', 'return')]).toEqual([
    null,
    { kind: 'deny', message: 'why' },
  ]);
});

test('questions are answered in turn: picked, ticked or typed', () => {
  const options = ['Red', 'Blue'].map((label) => ({ label, description: null }));
  const questions = [false, true, false].map((multiple) => ({ text: 'Which?', options, multiple, takesText: true }));
  const { press, pass } = panelOf(asking({ kind: 'question', text: 'Which?', questions }), 40);
  const steps = [
    ['y', '3', '2', '2'],
    ['1', '2', 'return'],
    ['t', 'return', '绿', 'return'],
  ];
  expect(steps.map((keys) => pass(1000) && press(...keys))).toEqual([
    null,
    null,
    { kind: 'choose', choices: [['Blue'], ['Red', 'Blue'], ['绿']] },
  ]);
});
