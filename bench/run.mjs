// Runs the product beside its baselines and prints a table. docs/performance.md explains the options.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { makeHistory } from './history.mjs';
import { figure } from './measure.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    reference: { type: 'string' },
    ccusage: { type: 'string' },
    earlier: { type: 'string' },
    only: { type: 'string' },
    history: { type: 'string' },
    seed: { type: 'string', default: String(Date.now() % 10_000) },
    seconds: { type: 'string', default: '60' },
  },
});
if (process.platform !== 'linux')
  throw new Error('The benchmark reads CPU time and memory from /proc, so it needs Linux.');

const groups = readdirSync(join(import.meta.dirname, 'rows')).map((file) => file.replace('.mjs', ''));
const unknown = positionals.find((name) => !groups.includes(name));
if (unknown) throw new Error(`There is no group "${unknown}". The groups are: ${groups.join(', ')}.`);

const scratch = mkdtempSync(join(tmpdir(), 'agent-island-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));

/** A home that is written when a row first asks for it. */
function lazyHome(sessions) {
  const path = join(scratch, String(sessions));
  let home;
  return () => {
    home ??= {
      path,
      name: `${sessions.toLocaleString('en')} sessions`,
      env: { PATH: process.env.PATH, HOME: path },
      tokens: makeHistory(path, { sessions, megabytes: 1000, seed: Number(options.seed) }),
    };
    return home;
  };
}

const context = {
  scratch,
  options,
  heavy: lazyHome(2000),
  wide: lazyHome(20_000),
  seconds: Number(options.seconds),
  reference: options.reference?.split(' ') ?? [
    process.execPath,
    join(import.meta.dirname, 'baselines', 'plain-scan.cjs'),
  ],
};

console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.versions.node}, seed ${options.seed}\n`,
);
console.log('| | Agent Island | target | baseline |\n| --- | --- | --- | --- |');
for (const group of positionals.length > 0 ? positionals : groups) {
  const { default: rows } = await import(`./rows/${group}.mjs`);
  for await (const { name, value, unit, limit, baseline } of rows(context)) {
    const shown = typeof value === 'number' ? figure(value, unit) : value;
    const target =
      limit === null || limit === undefined ? '' : `${figure(limit, unit)}${value > limit ? ', **missed**' : ''}`;
    console.log(`| ${name} | ${shown} | ${target} | ${baseline} |`);
  }
}
