import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { REGISTRY_VERSION } from '../../../core/providers/claude/registry.ts';
import { attempt, statOf } from '../../../system/files.ts';
import type { ProviderFiles } from '../provider.ts';
import { ClaudeSignals } from './live.ts';

const ENDING = '.jsonl';

export const claudeFiles: ProviderFiles = {
  oldestVersion: REGISTRY_VERSION,
  transcripts: 'projects',
  depth: 1,
  idOf: (name) => (name.endsWith(ENDING) && !name.startsWith('agent-') ? name.slice(0, -ENDING.length) : null),
  subagentFiles(transcript) {
    const folder = join(transcript.slice(0, -ENDING.length), 'subagents');
    const names = statOf(folder) && attempt(() => readdirSync(folder, { recursive: true, encoding: 'utf8' }));
    return (names ?? [])
      .filter((name) => /(^|[\\/])agent-[^\\/]+\.jsonl$/.test(name))
      .map((name) => join(folder, name));
  },
  signals: (source) => new ClaudeSignals(source),
};
