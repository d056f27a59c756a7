import { basename, join } from 'node:path';
import { asLine, asText } from '../../../core/json.ts';
import type { Label } from '../../../core/state/session-reading.ts';
import { namesIn, readFields, signatureOf, statOf } from '../../../system/files.ts';
import { applicationData } from '../../store/data-folder.ts';

const within = (folder: string, pattern: RegExp): string[] =>
  (namesIn(folder) ?? []).filter((name) => pattern.test(name)).map((name) => join(folder, name));

/** The Microsoft Store's build keeps a private copy of the roaming folder. */
function storeFolders(): string[] {
  const packages = process.env.LOCALAPPDATA ? within(join(process.env.LOCALAPPDATA, 'Packages'), /^Claude_/) : [];
  const parents = [applicationData(), ...packages.map((folder) => join(folder, 'LocalCache', 'Roaming'))];
  return parents.map((parent) => join(parent, 'Claude', 'claude-code-sessions'));
}

/** The titles that Claude Desktop gives its sessions, and which of them it has archived. */
export class DesktopStore {
  /** Claude Desktop's own id for each session. */
  readonly ownIds = new Map<string, string>();
  private readonly signatures = new Map<string, string>();
  private readonly labels = new Map<string, Label>();
  private readonly folders = storeFolders();

  read(since: number): void {
    const accounts = this.folders.flatMap((folder) => (statOf(folder) ? within(folder, /./) : []));
    const files = accounts
      .flatMap((folder) => within(folder, /./))
      .flatMap((folder) => within(folder, /^local_.*\.json$/));
    for (const file of files) {
      const stats = statOf(file);
      if (!stats || stats.mtimeMs < since || this.signatures.get(file) === signatureOf(stats)) continue;
      this.signatures.set(file, signatureOf(stats));
      const record = readFields(file) ?? {};
      const id = asText(record.cliSessionId);
      if (!id) continue;
      this.ownIds.set(id, basename(file, '.json'));
      this.labels.set(id, {
        title: asLine(record.title),
        cwd: asText(record.cwd),
        archived: record.isArchived === true,
      });
    }
  }

  labelOf(id: string): Label | undefined {
    return this.labels.get(id);
  }
}

/** The id under which Claude Desktop knows a session. */
export function desktopIdOf(id: string): string | null {
  const store = new DesktopStore();
  store.read(0);
  return store.ownIds.get(id) ?? null;
}
