import { readdirSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { causeOf } from '../../core/messages/message.ts';
import type { Problem, ProviderId, Source } from '../../core/snapshot.ts';
import { errorCode, isMissing } from '../../system/files.ts';
import type { History } from '../providers/history.ts';
import { providerOf } from '../providers/index.ts';

/** Subagents lie a few folders below their session. */
const EXTRA_DEPTH = 4;

export interface FoundFile {
  provider: ProviderId;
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

function addSource(listing: Listing, spec: Source, history: History, since: number): void {
  const { provider, root } = spec;
  const { layout } = history;
  const source = spec.id;
  const held = new Set(history.heldOpen(root));

  function addFile(path: string, id: string, isSubagent: boolean): void {
    const { size, mtimeMs, birthtimeMs, ctimeMs } = statSync(path);
    if (mtimeMs < since && !held.has(id)) listing.older.push(path);
    else
      listing.recent.push({ provider, source, id, path, isSubagent, size, createdAt: birthtimeMs, changedAt: ctimeMs });
  }

  function report(path: string, error: unknown, mayBeStray: boolean): void {
    if (isMissing(error) || (mayBeStray && errorCode(error) === 'ENOTDIR')) return;
    listing.problems.push({ subject: path, message: { code: 'cannot-read', cause: causeOf(error) } });
  }

  function walk(folder: string, depth: number): void {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const { name } = entry;
      const path = folder + sep + name;
      const id = depth === 0 || layout.enters('', depth - 1) ? layout.idOf(name, depth, folder) : null;
      try {
        if (id !== null) addFile(path, id, false);
        else if (history.isSubagent(name)) addFile(path, name, true);
        // Links are followed only as far as transcripts lie, so that a loop of them ends soon.
        else if (
          entry.isDirectory()
            ? layout.enters(name, Math.max(0, depth - EXTRA_DEPTH))
            : entry.isSymbolicLink() && layout.enters(name, depth)
        ) {
          walk(path, depth + 1);
        }
      } catch (error) {
        report(path, error, true);
      }
    }
  }

  for (const folder of [layout.folder, ...history.archives].map((name) => join(root, name))) {
    try {
      walk(folder, 0);
    } catch (error) {
      report(folder, error, false);
    }
  }
}

/** Every transcript of these folders, subagents and archives included. Opens none of them. */
export async function findFiles(sources: Source[], since: number): Promise<Listing> {
  const listing: Listing = { recent: [], older: [], problems: [] };
  for (const source of sources) {
    const history = await providerOf(source.provider).history?.();
    if (history) addSource(listing, source, history, since);
  }
  return listing;
}
