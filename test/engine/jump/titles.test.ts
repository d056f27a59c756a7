import { expect, test } from 'vitest';
import { namedInTitle } from '../../../src/core/jump/jump-targets.ts';
import { codexTitleCheck } from '../../../src/core/providers/codex/jump-targets.ts';
import { session } from '../../support/sessions.ts';

const LONG = 'A very long | name 结账 of a thread that goes on and on';

test.for([
  ['Basket totals | shop-api', {}, true],
  ['[ ! ] Action Required | Basket totals | shop-api', {}, true],
  ['⠹ Basket totals | shop-api (codex)', {}, true],
  ['A very long | name 结账 of a thread that goes o... | shop-api', { title: LONG }, true],
  ['Basket totals again | shop-api', {}, false],
  ['shop-api', {}, false],
  ['shop-api', { isNamed: false }, null],
  ['Other | shop-api', { isNamed: false, others: ['Other'] }, false],
  ['Basket totals | shop-api', { others: ['Basket totals'] }, null],
  ['my-laptop.local', {}, null],
  ['shop-api | gpt-5', { hasOwnFormat: true }, null],
])("Codex's title %j with %j says %s", ([shown, { title = 'Basket totals', ...naming }, verdict]) => {
  const check = codexTitleCheck(session({ title }), { isNamed: true, others: [], hasOwnFormat: false, ...naming });
  expect(check(shown)).toBe(verdict);
});

test.for([
  ['> Basket totals\n', 'Basket totals', true],
  ['> Basket', 'Basket totals', null],
  [`> ${LONG.slice(0, 37)}`, LONG, true],
  ['Another program', '', null],
])('the title %j for the session %j says %s', ([shown, title, verdict]) => {
  expect(namedInTitle(/^> (.+)/)(session({ title }))(shown)).toBe(verdict);
});
