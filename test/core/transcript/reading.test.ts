import fc from 'fast-check';
import { expect, test } from 'vitest';
import { STATES } from '../../../src/core/snapshot.ts';
import { MAX_LINE_BYTES } from '../../../src/core/transcript/lines.ts';
import { readOn, readTail } from '../../../src/core/transcript/reading.ts';
import { CLAUDE_AND_CODEX } from '../../support/sessions.ts';
import { adapterOf, bytesOf, judge, TRACES, viewOf } from '../../support/traces.ts';

const recordsOf = (provider) =>
  TRACES.filter((trace) => trace.provider === provider && !trace.name.includes('128-kb')).flatMap(
    (trace) => trace.records,
  );

/** Real records in any order, among noise, in a file that is short enough to be read whole. */
const transcript = fc.constantFrom(...CLAUDE_AND_CODEX).chain((provider) =>
  fc.record({
    provider: fc.constant(provider),
    bytes: fc
      .array(
        fc.oneof(
          { weight: 8, arbitrary: fc.constantFrom(...recordsOf(provider)).map((record) => JSON.stringify(record)) },
          fc.string({ unit: 'grapheme' }),
          fc.json(),
        ),
        { maxLength: 60, size: 'medium' },
      )
      .map((lines) => Buffer.from(`${lines.join('\n')}\n`)),
  }),
);

test('any cut of a file, at any byte, classifies', () => {
  fc.assert(
    fc.property(transcript, fc.nat(), fc.nat(), ({ provider, bytes }, from, length) => {
      const cut = bytes.subarray(from % bytes.length).subarray(0, length % (bytes.length + 1));
      expect(STATES).toContain(judge({ provider, now: TRACES[0].now }, cut).state);
    }),
  );
});

test('reading a file in pieces equals reading it whole', () => {
  fc.assert(
    fc.property(transcript, fc.array(fc.nat(), { minLength: 1 }), ({ provider, bytes }, cuts) => {
      const [first, ...rest] = [...cuts.map((cut) => cut % bytes.length).sort((a, b) => a - b), bytes.length];
      const upTo = (size) => viewOf(provider, bytes.subarray(0, size));
      const { turn, facts, usage } = rest.reduce((reading, size) => readOn(upTo(size), reading), readTail(upTo(first)));
      expect(readTail(upTo(bytes.length))).toMatchObject({ turn, facts, usage });
    }),
  );
});

/** Replaces one value, at any depth. */
function damage(value, path, junk) {
  if (typeof value !== 'object' || value === null || path.length === 0 || Object.keys(value).length === 0) return junk;
  const name = Object.keys(value)[path[0] % Object.keys(value).length];
  return Object.assign(structuredClone(value), { [name]: damage(value[name], path.slice(1), junk) });
}

test.for(CLAUDE_AND_CODEX)('the %s adapter takes any value in any field', (provider) => {
  const path = fc.array(fc.nat(), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(fc.constantFrom(...recordsOf(provider)), path, fc.jsonValue(), (record, where, junk) => {
      const damaged = damage(record, where, junk);
      expect(adapterOf(provider).eventsOf(damaged, false)).toBeInstanceOf(Array);
      expect(STATES).toContain(judge({ provider, now: TRACES[0].now, records: [damaged] }).state);
    }),
  );
});

const [start, end] = TRACES.find(({ name }) => name === 'codex-task-complete.json').records;
const notes = (count, size) => Array(count).fill({ type: 'world_state', payload: 'x'.repeat(size) });

test('the newest meaningful record is found behind megabytes of bookkeeping', () => {
  const reading = readTail(viewOf('codex', bytesOf([start, end, ...notes(100, 60_000)])));
  expect(reading.turn).toMatchObject({ isDone: true, key: 't1', activityDate: Date.parse(end.timestamp) });
});

test('a finished turn costs a few chunks, however long the file', () => {
  const view = viewOf(
    'codex',
    bytesOf([{ type: 'session_meta', payload: { cwd: '/a' } }, ...notes(2000, 10_000), start, end]),
  );
  let bytesRead = 0;
  const read = (position, length) => {
    bytesRead += length;
    return view.read(position, length);
  };
  expect(readTail({ ...view, read })).toMatchObject({ turn: { isDone: true }, facts: { cwd: '/a' } });
  expect(bytesRead).toBeLessThan(view.size / 20);
});

test('a line over the limit is skipped and counted, and never held whole', () => {
  const view = viewOf('codex', bytesOf([start, ...notes(1, MAX_LINE_BYTES), end]));
  const read = (position, length) => {
    expect(length).toBeLessThan(MAX_LINE_BYTES);
    return view.read(position, length);
  };
  expect(readTail({ ...view, read })).toMatchObject({ turn: { isDone: true }, unreadable: 1 });
});

test('a record with no id is keyed by its content, and one with no time is dated by the file', () => {
  const turnOf = (message) =>
    readTail(viewOf('codex', bytesOf([{ payload: { type: 'task_complete', message } }]))).turn;
  expect(turnOf('a')).toEqual(turnOf('a'));
  expect(turnOf('a').key).not.toBe(turnOf('b').key);
  expect(turnOf('a').activityDate).toBe(1);
});
