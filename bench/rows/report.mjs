import { execFile } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { figure, median, row } from '../measure.mjs';

const COMMAND = join(import.meta.dirname, '../../dist/cli/agent-island.cjs');
const REPORT = [COMMAND, 'report', '--days', '100'];
const ROUNDS = 7;
const KINDS = ['input', 'output', 'cacheWrite', 'cacheRead'];

async function run([program, ...args], env) {
  const start = performance.now();
  const { stdout } = await promisify(execFile)(program, args, { env, maxBuffer: 2 ** 28 });
  return { time: performance.now() - start, stdout };
}

async function peakMb(env, scratch) {
  const file = join(scratch, 'peak');
  const probe = `process.on('exit', () => fs.writeFileSync(${JSON.stringify(file)}, String(process.resourceUsage().maxRSS)))`;
  await run([process.execPath, '--import', `data:text/javascript,import fs from 'node:fs';${probe}`, ...REPORT], env);
  return Number(readFileSync(file, 'utf8')) / 1024;
}

const misses = (ours, theirs) => KINDS.filter((kind) => ours[kind] !== theirs[kind]).length;

/** A home of your own, whose `expected.json` has each provider's true `tokens`. */
function givenHome(path) {
  const { claude, codex } = JSON.parse(readFileSync(join(path, 'expected.json'), 'utf8'));
  return { env: { PATH: process.env.PATH, HOME: path }, tokens: { claude: claude.tokens, codex: codex.tokens } };
}

export default async function* ({ heavy, scratch, options }) {
  const home = options.history ? givenHome(options.history) : heavy();
  const data = join(scratch, 'report-data');
  const env = { ...home.env, AGENT_ISLAND_HOME: data };
  const forget = () => rmSync(data, { recursive: true, force: true });
  const ccusage = options.ccusage && [options.ccusage, 'daily', '--offline'];

  // They take turns, so that noise falls on all alike. The first round warms the disk cache.
  const times = { ccusage: [], first: [], later: [], json: [], today: [], earlierFirst: [], earlierLater: [] };
  const commands = { first: REPORT, later: REPORT, json: [...REPORT, '--json'], today: [COMMAND, 'report'] };
  for (let round = 0; round <= ROUNDS; round++) {
    if (ccusage) times.ccusage.push((await run(ccusage, env)).time);
    forget();
    for (const name of options.earlier ? ['earlierFirst', 'earlierLater'] : [])
      times[name].push((await run([process.execPath, options.earlier, ...REPORT.slice(1)], env)).time);
    forget();
    for (const [name, args] of Object.entries(commands))
      times[name].push((await run([process.execPath, ...args], env)).time);
  }
  const time = (name) => median(times[name].slice(1));
  const baseline = ccusage ? `ccusage daily: ${figure(time('ccusage'), 'ms')}` : 'not run: pass --ccusage';
  const beside = (name) => (options.earlier ? `${baseline}; the earlier build ${figure(time(name), 'ms')}` : baseline);
  const target = (timesFaster) => ccusage && time('ccusage') / timesFaster;
  yield row('`report --days 100`, first run', time('first'), 'ms', target(1.5), beside('earlierFirst'));
  yield row('`report --days 100`, later runs', time('later'), 'ms', target(12), beside('earlierLater'));
  yield row('`report --days 100 --json`, later runs', time('json'), 'ms', null, baseline);
  yield row('`report`, today', time('today'), 'ms', null);
  forget();
  yield row('`report --days 100`, peak memory of the first run', await peakMb(env, scratch), 'MB', 200);

  const { tokens, total } = JSON.parse((await run([process.execPath, ...commands.json], env)).stdout);
  const wrong = misses(tokens.claude, home.tokens.claude) + misses(tokens.codex, home.tokens.codex);
  yield row('token totals that differ from what was written', wrong, 'of 8', 0);
  if (!ccusage) return;
  const { totals } = JSON.parse((await run([...ccusage, '--json'], env)).stdout);
  const theirs = {
    input: totals.inputTokens,
    output: totals.outputTokens,
    cacheWrite: totals.cacheCreationTokens,
    cacheRead: totals.cacheReadTokens,
  };
  yield row("token totals that differ from ccusage's", misses(total.tokens, theirs), 'of 4', 0);
}
