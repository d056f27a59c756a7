import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/core/time.ts';
import { intlFormat } from '../../src/ui/i18n/intl-format.ts';
import { chooseLanguage, tagOf, usesHour12 } from '../../src/ui/i18n/locale.ts';
import { plainFormat } from '../../src/ui/i18n/plain-format.ts';
import { scratchHome } from '../support/home.ts';

const NOW = new Date(2027, 0, 2, 18, 9).getTime();
const at = (day, hour, minute = 0) => new Date(2027, 0, day, hour, minute).getTime();
const spaced = (text) => text.replace(/\s/g, ' ');

describe.for([
  ['the app', (hour12) => intlFormat({ language: 'en', system: 'en-US', hour12 })],
  ['the command', (hour12) => plainFormat(() => hour12)],
])('%s', ([, formatOf]) => {
  test('follows the clock', () => {
    expect(spaced(formatOf(true).clock(at(2, 3, 30), NOW))).toBe('3:30 AM');
    expect(spaced(formatOf(true).clock(at(2, 0, 5), NOW))).toBe('12:05 AM');
    expect(formatOf(false).clock(at(2, 15, 30), NOW)).toBe('15:30');
  });

  test('names the day of a time that is not today, however near', () => {
    const { clock, day } = formatOf(false);
    expect(clock(at(3, 17), NOW)).toBe('Sun 17:00');
    expect(clock(at(9, 17), NOW)).toMatch(/Jan 9,? 17:00/);
    expect(day(NOW - 30 * DAY, NOW)).toMatch(/Dec 3,? 2026/);
    expect(day(NOW, NOW)).not.toContain('2027');
  });
});

test('the language names the units, and the region orders and separates', () => {
  const chinese = intlFormat({ language: 'zh-CN', system: 'zh-CN', hour12: false });
  expect([chinese.duration(2 * HOUR + 5 * MINUTE), chinese.clock(at(3, 17), NOW), chinese.roughly(125_000)]).toEqual([
    '2小时5分钟',
    '周日17:00',
    '12.5万',
  ]);
  const inGermany = intlFormat({ language: 'en', system: 'de-DE', hour12: false });
  expect([inGermany.number(1234.5), inGermany.count(1, { one: '# run', other: '# runs' })]).toEqual([
    '1.234,5',
    '1 run',
  ]);
});

test('a locale is read from its POSIX name', () => {
  expect(['de_DE.UTF-8', 'zh-Hans-CN', 'sr_RS@latin', 'C.UTF-8', 'POSIX', '', undefined].map(tagOf)).toEqual([
    'de-DE',
    'zh-Hans-CN',
    'sr-RS',
    null,
    null,
    null,
    null,
  ]);
  expect(['en-US', 'en-GB', null].map(usesHour12)).toEqual([true, false, false]);
});

test.for([
  ['auto', ['zh-Hans-SG', 'en'], 'zh-CN'],
  ['auto', ['fr', 'zh_CN.UTF-8'], 'zh-CN'],
  ['auto', ['zh-TW', 'en-GB'], 'en'],
  ['auto', ['C'], 'en'],
  ['en', ['zh-CN'], 'en'],
])('the setting %s with the languages %j gives %s', ([setting, preferred, language]) => {
  expect(chooseLanguage(setting, preferred, ['en', 'zh-CN'])).toBe(language);
});

test('status follows the clock of its locale, and stays English', async () => {
  const home = scratchHome();
  home.settings({ language: 'zh-CN' });
  home
    .claude({ ago: MINUTE })
    .prompt()
    .hitLimit(Date.now() + HOUR);
  const shown = async (LC_TIME) => (await home.run(['status'], { env: { ...home.env, LC_TIME } })).stdout;
  expect(await shown('en_US.UTF-8')).toMatch(/resets (\w{3} )?\d+:\d\d [AP]M/);
  expect(await shown('de_DE.UTF-8')).toMatch(/resets (\w{3} )?\d\d:\d\d(?! [AP]M)/);
});
