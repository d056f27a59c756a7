import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dataFolder } from '../../engine/store/data-folder.ts';
import { orNull } from '../../system/files.ts';

/** Electron's own folder. Where it cannot write, it takes itself for a second copy and quits, so a temporary one stands in. */
export function profileFolder(): string {
  const folder = join(dataFolder(), 'electron');
  const isWritable = orNull(() => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(join(folder, 'writable.flag'), '1');
    return true;
  });
  if (isWritable) return folder;
  const temporary = mkdtempSync(join(tmpdir(), 'agent-island-'));
  process.on('exit', () => orNull(() => rmSync(temporary, { recursive: true })));
  return temporary;
}
