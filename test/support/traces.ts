import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseFields } from '../../src/core/json.ts';
import { NO_SIGNAL } from '../../src/core/state/evidence.ts';
import { readResetTime } from '../../src/core/state/reset-time.ts';
import { DEFAULT_THRESHOLDS } from '../../src/core/state/thresholds.ts';
import { Tracker } from '../../src/core/state/tracker.ts';
import { readTail } from '../../src/core/transcript/reading.ts';

const FOLDER = join(import.meta.dirname, '../../fixtures');
const EXPORTS = Object.assign(
  {},
  ...Object.values(import.meta.glob('../../src/core/providers/*/{adapter,subagents}.ts', { eager: true })),
);

/** A provider exports `<id>Adapter`, and `<id>SubagentAdapter` if its subagents need another. */
export const adapterOf = (provider, isSubagent = false) =>
  (isSubagent && EXPORTS[`${provider}SubagentAdapter`]) || EXPORTS[`${provider}Adapter`];

export const TRACES = readdirSync(FOLDER)
  .filter((name) => name.endsWith('.json'))
  .map((name) => ({ name, ...JSON.parse(readFileSync(join(FOLDER, name), 'utf8')) }));

export const bytesOf = (records) => Buffer.from(records.map((record) => `${JSON.stringify(record)}\n`).join(''));

export const viewOf = (provider, bytes, isSubagent = false) => ({
  adapter: adapterOf(provider, isSubagent),
  isSubagent,
  read: (position, length) => bytes.subarray(position, position + length),
  size: bytes.length,
  modifiedAt: 1,
});

function turnIn(view) {
  const { turn } = readTail(view);
  const lastRecords = (isFarEnough) => {
    const lines = new TextDecoder().decode(view.read(0, view.size)).split('\n');
    const records = lines.flatMap((line) => parseFields(line) ?? []);
    return records.slice(Math.max(0, records.findLastIndex(isFarEnough)));
  };
  return turn && (view.adapter.revise?.(turn, lastRecords) ?? turn);
}

/** What a first look at the trace shows. */
export function judge(trace, bytes = bytesOf(trace.records)) {
  const actor = (file, live, isSubagent) => ({
    turn: turnIn(viewOf(trace.provider, file, isSubagent)),
    live: { ...NO_SIGNAL, ...live },
  });
  const subagents = (trace.subagents ?? []).map(({ records, live }) => actor(bytesOf(records), live, true));
  const observation = {
    ...actor(bytes, trace.live, false),
    subagents,
    surface: 'terminal',
    modifiedAt: 1,
    replaced: false,
  };
  const { state, verdict } = new Tracker().observe(observation, Date.parse(trace.now), DEFAULT_THRESHOLDS, true);
  const reset =
    verdict.reason === 'limited' && (verdict.resetsAt ?? readResetTime(verdict.detail ?? '', verdict.since));
  return { state, reason: verdict.reason, resetsAt: reset ? new Date(reset).toISOString() : undefined };
}
