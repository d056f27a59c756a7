// Installs the CLIs once, outside the checkout. Run it by itself to warm the cache before going offline.
// With LIVE_CLIS=latest it takes the newest releases in place of the pinned ones.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

const CLAUDE_AND_CODEX = { '@anthropic-ai/claude-code': '2.1.358', '@openai/codex': '0.177.4' };
const OTHER_AGENTS = {
  'opencode-ai': '1.19.5',
  '@github/copilot': '1.0.102',
  '@google/gemini-cli': '0.72.0',
  '@earendil-works/pi-coding-agent': '1.11.0',
};
const NEWER_NODE = 24;

const cache = process.env.LIVE_CACHE || join(tmpdir(), `agent-island-clis${process.getuid?.() || ''}`);

/** Resolves with the folder that holds the packages' commands. */
async function install(pinned, nodeFolder = dirname(process.execPath)) {
  const isLatest = process.env.LIVE_CLIS === 'latest';
  const versions = Object.values(pinned).join('_');
  // What is newest changes from day to day.
  const folder = join(cache, isLatest ? `${new Date().toISOString().slice(0, 10)}_after_${versions}` : versions);
  if (!existsSync(folder)) {
    mkdirSync(cache, { recursive: true });
    const draft = mkdtempSync(join(cache, 'draft-'));
    const packages = Object.entries(pinned).map(([name, version]) => `${name}@${isLatest ? 'latest' : version}`);
    const env = { PATH: nodeFolder + delimiter + process.env.PATH };
    try {
      await execa('npm', ['install', '--prefix', draft, '--no-audit', '--no-fund', ...packages], { cwd: draft, env });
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

/** The folder of a Node that Gemini CLI and pi run on: this one if it is new enough, or else conda-forge's. */
async function newerNode() {
  if (Number.parseInt(process.versions.node, 10) >= NEWER_NODE) return dirname(process.execPath);
  const prefix = join(cache, `node-${NEWER_NODE}`);
  if (!existsSync(join(prefix, 'bin', 'node')))
    await execa('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', `nodejs=${NEWER_NODE}`]);
  return join(prefix, 'bin');
}

/** Resolves with the folder that holds `claude` and `codex`. */
export const installClis = () => install(CLAUDE_AND_CODEX);

/** Resolves with the folders that a PATH needs for `opencode`, `copilot`, `gemini` and `pi`. */
export async function installOtherAgents() {
  const node = await newerNode();
  return [await install(OTHER_AGENTS, node), node];
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  console.log([await installClis(), ...(await installOtherAgents())].join('\n'));
