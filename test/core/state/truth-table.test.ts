import { expect, test } from 'vitest';
import { STATE_OF } from '../../../src/core/snapshot.ts';
import { redactorOf } from '../../../src/core/transcript/trace.ts';
import { adapterOf, bytesOf, judge, TRACES } from '../../support/traces.ts';

test.for(TRACES)('$name: $about', (trace) => {
  expect(judge(trace)).toEqual(trace.expect);
});

test.for(TRACES)('$name means the same once redacted', (trace) => {
  const clean = (actor) => ({
    ...actor,
    records: actor.records.map(redactorOf(adapterOf(trace.provider).redaction)),
  });
  const redacted = { ...clean(trace), subagents: trace.subagents?.map(clean) };
  expect(judge(redacted)).toEqual(trace.expect);
  expect(JSON.stringify([redacted.records, redacted.subagents])).not.toMatch(/Round|npm|That is all|Audit/);
});

test.for([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a BOM', (text) => `\ufeff${text}`],
  ['blank lines', (text) => `\n${text.replaceAll('\n', '\n \n')}`],
  ['no last newline', (text) => text.trimEnd()],
  ['a half-written last line', (text) => `${text}{"type":"user","message":{"content":"Nex`],
  ['garbled lines', (text) => text.replaceAll('\n', '\n\0\0{"type":\n[1]\n')],
  ['unknown records', (text) => text.replaceAll('\n', '\n{"type":"novelty","payload":{"type":"novelty"}}\n')],
])('%s changes no state', ([, change]) => {
  for (const trace of TRACES) {
    expect(judge(trace, Buffer.from(change(bytesOf(trace.records).toString()))), trace.name).toEqual(trace.expect);
  }
});

test('the table covers every reason that needs a turn', () => {
  const reasons = new Set(TRACES.map((trace) => trace.expect.reason));
  expect([...reasons, 'new'].sort()).toEqual(Object.keys(STATE_OF).sort());
});
