import { expect, test } from 'vitest';
import { registryEntryOf } from '../../../src/core/providers/claude/registry.ts';
import { adapterOf } from '../../support/traces.ts';

test.for([
  ['claude', { type: 'novelty' }, 'novelty'],
  ['claude', { type: 'system', subtype: 'novelty' }, 'system/novelty'],
  ['claude', { type: 'system', subtype: 'agents_killed' }, null],
  ['codex', { type: 'novelty' }, 'novelty'],
  ['codex', { type: 'event_msg', payload: { type: 'novelty' } }, 'event_msg/novelty'],
  ['codex', { type: 'response_item', payload: { type: 'novelty' } }, 'response_item/novelty'],
  ['codex', { type: 'event_msg', payload: { type: 'item_completed', item: { type: 'New' } } }, 'item_completed/New'],
  ['codex', { type: 'realtime_item', payload: { type: 'transcript_segment' } }, null],
])("in %s's %j the unknown type is %s", ([provider, record, name]) => {
  expect(adapterOf(provider).unknownType(record)).toBe(name);
});

test('a request that was made before the conversation began belongs to the one before', () => {
  const entry = { pid: 7, sessionId: 'new', status: 'waiting', statusUpdatedAt: Date.UTC(2027, 0) };
  expect(registryEntryOf({ ...entry, sessionSince: entry.statusUpdatedAt + 1 }).status).toBeNull();
  expect(registryEntryOf({ ...entry, sessionSince: entry.statusUpdatedAt - 1 }).status).toBe('approval');
});
