import { readdirSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Problem, Provider } from '../../core/snapshot.ts';
import { causeOf, errorCode, isMissing } from '../../system/files.ts';
import { claudeLayout } from '../providers/claude/history-layout.ts';
import { codexLayout } from '../providers/codex/history-layout.ts';
import { PROVIDER_FILES } from '../providers/index.ts';
import { type SourceSpec, sourceIdOf } from '../providers/provider.ts';
import type { HistoryLayout } from './layout.ts';

const LAYOUTS: Record<Provider, HistoryLayout> = { claude: claudeLayout, codex: codexLayout };
/** Subagents lie a few folders below their session. */
const EXTRA_DEPTH = 4;

export interface FoundFile {
  provider: Provider;
  source: string;
  id: string;
  path: string;
  isSubagent: boolean;
  size: number;
  createdAt: number;
  /** Unlike the time of the last write, no program can set this back. */
  changedAt: number;
}

interface Listing {
  /** Those that were written since the given time. */
  recent: FoundFile[];
  older: string[];
  problems: Problem[];
}

function addSource(listing: Listing, spec: SourceSpec, since: number): void {
  const { provider, root } = spec;
  const { transcripts, depth: transcriptDepth, idOf } = PROVIDER_FILES[provider];
  const layout = LAYOUTS[provider];
  const source = sourceIdOf(spec);
  const held = new Set(layout.heldOpen(root));

  function addFile(path: string, id: string, isSubagent: boolean): void {
    const { size, mtimeMs, birthtimeMs, ctimeMs } = statSync(path);
    if (mtimeMs < since && !held.has(id)) listing.older.push(path);
    else
      listing.recent.push({ provider, source, id, path, isSubagent, size, createdAt: birthtimeMs, changedAt: ctimeMs });
  }

  function report(path: string, error: unknown, mayBeStray: boolean): void {
    if (isMissing(error) || (mayBeStray && errorCode(error) === 'ENOTDIR')) return;
    listing.problems.push({ subject: path, message: `Cannot be read: ${causeOf(error)}` });
  }

  function walk(folder: string, depth: number): void {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const { name } = entry;
      const path = folder + sep + name;
      const id = depth <= transcriptDepth ? idOf(name) : null;
      try {
        if (id !== null) addFile(path, id, false);
        else if (layout.isSubagent(name)) addFile(path, name, true);
        // Links are followed only as far as transcripts lie, so that a loop of them ends soon.
        else if (
          entry.isDirectory()
            ? depth < transcriptDepth + EXTRA_DEPTH
            : entry.isSymbolicLink() && depth < transcriptDepth
        ) {
          walk(path, depth + 1);
        }
      } catch (error) {
        report(path, error, true);
      }
    }
  }

  for (const folder of [transcripts, ...layout.archives].map((name) => join(root, name))) {
    try {
      walk(folder, 0);
    } catch (error) {
      report(folder, error, false);
    }
  }
}

/** Every transcript of these folders, subagents and archives included. Opens none of them. */
export function findFiles(sources: SourceSpec[], since: number): Listing {
  const listing: Listing = { recent: [], older: [], problems: [] };
  for (const spec of sources) addSource(listing, spec, since);
  return listing;
}
