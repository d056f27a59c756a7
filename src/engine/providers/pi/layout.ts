import { isAbsolute, join } from 'node:path';
import { asText } from '../../../core/json.ts';
import { LIMIT } from '../../../core/providers/common/api-error.ts';
import { piAdapter } from '../../../core/providers/pi/adapter.ts';
import type { Source } from '../../../core/snapshot.ts';
import { fullPath, readFields } from '../../../system/files.ts';
import type { JsonlLayout } from '../jsonl/layout.ts';
import { variableFor } from '../root-variable.ts';
import { piRoot } from './root.ts';

const SESSION_FILE = /^\d{4}-[\dT-]+Z_(.+)\.jsonl$/;

export const sessionIdOf = (fileName: string): string | null => SESSION_FILE.exec(fileName)?.[1] ?? null;

/** A relative folder lies in each project, where it cannot be found from here. */
function sessionsFolderOf(source: Source): string {
  const named =
    variableFor(source, piRoot, 'PI_CODING_AGENT_SESSION_DIR') ||
    asText(readFields(join(source.root, 'settings.json'))?.sessionDir);
  return source.host === null && named && (isAbsolute(named) || named.startsWith('~')) ? fullPath(named) : 'sessions';
}

/** A folder for each project, except in a sessions folder that the user has named. */
export const piLayoutOf = (source: Source): JsonlLayout => ({
  adapter: piAdapter,
  folder: sessionsFolderOf(source),
  limitMark: LIMIT,
  idOf: sessionIdOf,
  enters: (name, depth) => depth === 0 && name.startsWith('--'),
});
