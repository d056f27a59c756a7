import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isWithin } from '../../src/core/text.ts';
import { HOUR, MINUTE, SECOND } from '../../src/core/time.ts';
import { parseDuration, parseNumber, parseTimeOfDay } from '../../src/core/typed.ts';

test.for([
  ['1,440', 1440],
  ['1,000', 1000],
  ['1 000', 1000],
  ['1,234,567.5', 1234567.5],
  ['1.234,5', 1234.5],
  ['1,5', 1.5],
  ['0,125', 0.125],
  [' .5 ', 0.5],
  ['１２', 12],
  ['', null],
  ['-1', null],
  ['1e3', null],
  ['0x10', null],
  ['1,2,3', null],
  ['ten', null],
])('the number "%s"', ([typed, value]) => expect(parseNumber(typed)).toBe(value));

test.for([
  ['2h', 2 * HOUR],
  ['90m', 90 * MINUTE],
  ['1h30m', 90 * MINUTE],
  ['1h30', 90 * MINUTE],
  ['1 Hour 30 mins', 90 * MINUTE],
  ['1,5h', 90 * MINUTE],
  ['45s', 45 * SECOND],
  ['2 days', 48 * HOUR],
  ['1小时30分钟', 90 * MINUTE],
  ['1,440', 24 * HOUR],
  ['h', null],
  ['', null],
  ['30m1h', null],
  ['2 weeks', null],
  ['1:30', null],
  ['5s3', null],
])('the duration "%s", in a field of minutes', ([typed, value]) => expect(parseDuration(typed, MINUTE)).toBe(value));

test.for([
  ['10pm', '22:00'],
  ['10:30 P.M.', '22:30'],
  ['12am', '00:00'],
  ['12pm', '12:00'],
  ['7', '07:00'],
  ['22.15', '22:15'],
  ['0830', '08:30'],
  ['22h', '22:00'],
  ['Noon', '12:00'],
  ['晚上10点', '22:00'],
  ['２２：００', '22:00'],
  ['24:00', '00:00'],
  ['25:00', null],
  ['13pm', null],
  ['9:60', null],
  ['constructor', null],
])('the time "%s"', ([typed, value]) => expect(parseTimeOfDay(typed)).toBe(value));

test('any whole number reads back as each locale writes it', () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom('en', 'fr', 'zh', 'de-CH'), (value, locale) => {
      expect(parseNumber(value.toLocaleString(locale).replaceAll('’', "'"))).toBe(value);
    }),
  );
});

test('any text gives a finite duration or none', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[\d.,hmsd :]{0,12}$/), (typed) => {
      expect(parseDuration(typed, SECOND) ?? 0).toBeGreaterThanOrEqual(0);
    }),
  );
});

test('letter case tells folders apart only where their system does', () => {
  expect(isWithin('/home/dev/app/src', '/home/dev/App')).toBe(false);
  expect(isWithin('/Users/dev/app/src', '/Users/dev/App')).toBe(true);
  expect(isWithin('C:\\dev\\app\\src', 'c:/dev/App')).toBe(true);
});
