import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { iso } from '../../../src/core/time.ts';

// Release 0.1.0 wrote these files. Of three limited sessions, two had their reset spent on a run that came to nothing,
// and the third still waits. The first was then resumed by hand, and the user has seen the second.
const FILES = join(import.meta.dirname, 'first-release');

/** Fills a home and its `data` folder. Every time is moved on by `later`, which must be whole seconds. */
export function copyFirstRelease(home, later = 0) {
  const [data, transcripts] = [join(home, 'data'), join(home, '.claude', 'projects', 'shop')];
  for (const folder of [join(data, 'electron'), transcripts, join(home, 'shop')])
    mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(FILES)) {
    const text = readFileSync(join(FILES, name), 'utf8')
      .replace(/\b179\d{7}(\d{3})?\b/g, (time, ms) => String(Number(time) + (ms ? later : later / 1000)))
      .replace(/2027-01-02T[\d:.]+Z/g, (time) => iso(Date.parse(time) + later))
      .replace(/\{home\}([^"#]*)/g, (_all, path) => JSON.stringify(join(home, path)).slice(1, -1));
    writeFileSync(name.endsWith('.jsonl') ? join(transcripts, name) : join(data, name.replace('.txt', '')), text);
  }
  for (const flag of ['introduced', 'login-item']) writeFileSync(join(data, 'electron', `${flag}.flag`), '');
}
