import fc from 'fast-check';
import { expect, test } from 'vitest';
import { words } from '../../src/cli/words.ts';
import { foldRuns } from '../../src/core/alerts/fold.ts';
import { byUrgency } from '../../src/core/alerts/order.ts';
import { STATE_OF } from '../../src/core/snapshot.ts';
import { holdLayout, layOut } from '../../src/ui/rows/layout.ts';
import { endOf } from '../../src/ui/rows/reply.ts';
import { gistOf, replyOf } from '../../src/ui/rows/row-text.ts';
import { session } from '../support/sessions.ts';

const rowsOf = (fields) => foldRuns(fields.map(session).sort(byUrgency));
const placesIn = ({ sections }) => sections.flatMap(({ id, rows }) => rows.map(({ key }) => `${id} ${key}`));

test('a held list keeps every place whatever happens, and loses no row', () => {
  const row = fc.record({
    id: fc.constantFrom(...'abcdef'),
    reason: fc.constantFrom(...Object.keys(STATE_OF)),
    surface: fc.constantFrom('terminal', 'headless'),
  });
  const list = fc.uniqueArray(row, { selector: ({ id }) => id }).map(rowsOf);
  fc.assert(
    fc.property(list, fc.array(list), (first, later) => {
      let layout = layOut(first);
      for (const rows of later) {
        const before = placesIn(layout);
        layout = holdLayout(layout, rows);
        expect(placesIn(layout).slice(0, before.length)).toEqual(before);
        const present = layout.sections.flatMap((section) => section.rows).filter(({ key }) => !layout.gone.has(key));
        expect(new Set(present.map((each) => each.session))).toEqual(new Set(rows.map((each) => each.session)));
      }
    }),
  );
});

test.for([
  ['All done.', 'All done.'],
  ['I changed eleven files in all. The tests pass. Shall I push?', 'The tests pass. Shall I push?'],
  ['A list.\r\n\r\nThe last paragraph stands alone.', 'The last paragraph stands alone.'],
  [`${'很长'.repeat(30)}。你选哪一个？`, '你选哪一个？'],
  ['😀'.repeat(50), `…${'😀'.repeat(39)}`],
  ['\x1b[31mRed\x1b[0m', 'Red'],
  ['', ''],
])('the end of %j', ([reply, end]) => {
  expect(endOf(reply, 40)).toBe(end);
});

test.for([
  [{ reason: 'done', lastMessage: 'Which one?' }, 'Which one?'],
  [{ reason: 'tool', detail: 'Bash: ls', todos: { done: 1, total: 3, current: 'Write tests' } }, 'Write tests'],
  [{ reason: 'tool', detail: 'Bash: ls', sideQuestion: 'Tabs?' }, 'Asks: Tabs?'],
  [{ reason: 'approval', lastMessage: 'Old', request: { text: null, tool: 'Bash' } }, 'Bash'],
  [{ reason: 'approval', detail: 'run_shell_command: ls', request: { kind: 'command', text: 'ls' } }, 'ls'],
  [{ reason: 'approval', request: { kind: 'plan', tool: 'ExitPlanMode', text: '# Plan\n\n1. Go' } }, 'Plan: 1. Go'],
  [{ reason: 'limited', detail: 'resets 5pm', resetsAt: '2027-01-02T17:00:00.000Z' }, null],
])('the gist of %o', ([fields, gist]) => {
  expect(gistOf(words, session(fields))).toBe(gist);
});

test('an interrupted row shows no earlier reply', () => {
  const shown = ['done', 'interrupted'].map((reason) => replyOf(session({ reason, lastMessage: 'The tests pass.' })));
  expect(shown).toEqual(['The tests pass.', null]);
});
