import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rowLines } from '../../../src/cli/views/snapshot-rows.ts';
import { screenLine, truncate, truncateMiddle, truncateStart, wrap } from '../../../src/cli/views/width.ts';
import { words } from '../../../src/cli/words.ts';
import { foldRuns } from '../../../src/core/alerts/fold.ts';
import { STATE_OF } from '../../../src/core/snapshot.ts';
import { session } from '../../support/sessions.ts';

const WIDE = ['结', '账', 'テ', '한', '𠮷', '，', '🎉', '👩‍💻', '👍🏽', '🇯🇵'];
const NARROW = ['a', 'W', ' ', '·', '…', '◆', 'é', 'e\u0301', 'ж'];
const text = fc
  .array(fc.constantFrom(...WIDE, ...NARROW), { maxLength: 60, size: 'max' })
  .map((parts) => parts.join(''));
const seeded = { seed: 16, numRuns: 300 };

const graphemes = (line) => [...new Intl.Segmenter().segment(line)].map(({ segment }) => segment);
const columnsOf = (line) =>
  graphemes(line).reduce((sum, each) => sum + (WIDE.some((wide) => wide.startsWith(each)) ? 2 : 1), 0);

test('a cut fits, and splits no character', () => {
  fc.assert(
    fc.property(text, fc.integer({ min: 0, max: 50 }), (line, limit) => {
      for (const cut of [truncate(line, limit), truncateStart(line, limit), truncateMiddle(line, limit)]) {
        expect(columnsOf(cut)).toBeLessThanOrEqual(limit);
        expect([...WIDE, ...NARROW]).toEqual(expect.arrayContaining(graphemes(cut)));
        expect(cut === line).toBe(columnsOf(line) <= limit);
      }
    }),
    seeded,
  );
});

test('a composed emoji is shown as its first picture, and a joiner in a word stays', () => {
  expect(screenLine('👨‍👩‍👧 👍🏽 ❤️ 1️⃣ 🇯🇵 क्\u200dष')).toBe('👨 👍 ❤ 1 🇯🇵 क्\u200dष');
});

test('wrapping loses nothing', () => {
  fc.assert(
    fc.property(text, fc.integer({ min: 2, max: 50 }), (line, room) => {
      const pieces = wrap(line, room);
      expect(pieces.join('')).toBe(line);
      expect(Math.max(...pieces.map(columnsOf))).toBeLessThanOrEqual(room);
    }),
    seeded,
  );
});

test('from 30 columns on, every row fits and keeps its state', () => {
  const reason = fc.constantFrom(...Object.keys(STATE_OF));
  const fields = fc.record({
    title: text,
    cwd: text,
    branch: text,
    account: text,
    detail: text,
    lastMessage: text,
    reason,
  });
  fc.assert(
    fc.property(fc.array(fields, { maxLength: 4 }), fc.integer({ min: 30, max: 220 }), (all, columns) => {
      const rows = foldRuns(all.map((each, id) => session({ ...each, id: String(id) })));
      const drawn = rowLines(rows, { columns, now: Date.parse('2027-01-02T21:59:00Z'), namesAgent: true });
      for (const [index, lines] of drawn.entries()) {
        expect(Math.max(...lines.map(columnsOf))).toBeLessThanOrEqual(columns);
        expect(lines.join('\n')).toContain(words.sessions.reasons[all[index].reason]);
      }
    }),
    seeded,
  );
});
