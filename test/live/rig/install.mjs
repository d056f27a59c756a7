// Installs the pinned CLIs once, outside the checkout. Run it by itself to warm the cache before going offline.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

const PINNED = ['@anthropic-ai/claude-code@2.1.358', '@openai/codex@0.177.4'];

/** Resolves with the folder that holds `claude` and `codex`. */
export async function installClis() {
  const cache = process.env.LIVE_CACHE || join(tmpdir(), `agent-island-clis${process.getuid?.() || ''}`);
  const folder = join(cache, PINNED.map((name) => name.split('@').at(-1)).join('_'));
  if (!existsSync(folder)) {
    mkdirSync(cache, { recursive: true });
    const draft = mkdtempSync(join(cache, 'draft-'));
    try {
      await execa('npm', ['install', '--prefix', draft, '--no-audit', '--no-fund', ...PINNED], { cwd: draft });
      renameSync(draft, folder);
    } catch (cause) {
      // Another suite may have finished the same install first.
      if (!existsSync(folder)) {
        throw new Error('Cannot install the CLIs. With a network, run: node test/live/rig/install.mjs', { cause });
      }
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }
  return join(folder, 'node_modules', '.bin');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(await installClis());
