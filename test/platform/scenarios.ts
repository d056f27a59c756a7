// The built command beside the real `claude` and `codex` of this system, which must be on the PATH.
// `npm run build:scenarios` bundles this, so that it needs no test runner. Run it from the checkout:
//   node release/scenarios/scenarios.mjs [--powershell-fails=FILE] [WORD OF A NAME...]
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { held } from '../live/rig/model.ts';
import { openThread } from './codex-client.ts';
import { type Machine, openMachine, until } from './machine.ts';

const { values, positionals } = parseArgs({
  options: { 'powershell-fails': { type: 'string' } },
  allowPositionals: true,
});

const MESSAGE = '-go on & echo "100%" %PATH% | 完成';

const timesAsked = ({ model }: Machine, text: string): number =>
  model.requests.filter(({ said }) => said.some((each) => each.includes(text))).length;

/** Starts a turn of each CLI, and resolves with its session's id. */
const TURNS = {
  async claude(machine: Machine, prompt: string) {
    const id = randomUUID();
    const child = machine.start(`claude -p --session-id ${id} "${prompt}"`);
    child.stdin.end();
    return { id, child, close: () => until('Claude Code to end', () => child.exitCode !== null) };
  },
  async codex(machine: Machine, prompt: string) {
    const child = machine.start('codex app-server');
    const thread = await openThread(child, machine.project);
    await thread.prompt(prompt);
    return { ...thread, child, close: () => child.stdin.end() && once(child, 'exit') };
  },
};
type Agent = keyof typeof TURNS;

/** A turn that the model keeps waiting until `reply.send()`. */
async function turnUnderWay(machine: Machine, agent: Agent) {
  const reply = held();
  machine.model.script('Fix the cart', reply);
  const turn = await TURNS[agent](machine, 'Fix the cart');
  await until('the prompt to reach the model', () => timesAsked(machine, 'Fix the cart'));
  await machine.shows(turn.id, /^working/);
  return { ...turn, reply };
}

async function turnResumeAndStop(machine: Machine, agent: Agent) {
  const { id, reply, close } = await turnUnderWay(machine, agent);
  reply.send();
  await machine.shows(id, /\/(done|closed)$/);
  await close();
  await machine.shows(id, /\/closed$/);

  await machine.island('trigger', 'add', id, '--every', '5', `--message=${MESSAGE}`);
  assert.match(await machine.island('trigger', 'run', id), /Resumed/);
  assert.equal(timesAsked(machine, MESSAGE), 1);

  machine.model.script(MESSAGE, held());
  const running = machine.island('trigger', 'run', id).catch(() => {});
  await until('the second run', () => timesAsked(machine, MESSAGE) === 2);
  await machine.shows(id, /^working/);
  await machine.island('trigger', 'stop', id);
  await running;
  await machine.shows(id, /^(?!working)/);
  const [{ history }] = JSON.parse(await machine.island('trigger', 'list', '--json'));
  assert.equal(history[0].outcome, 'stopped');
}

async function kill(machine: Machine, agent: Agent) {
  const { id, child } = await turnUnderWay(machine, agent);
  // Another process of the same program must not keep the session alive. Windows tells them apart only by when
  // they started, which is good to two seconds.
  await delay(3000);
  const other = await TURNS.codex(machine, 'Tidy up');
  await machine.shows(other.id, /\/done$/);
  machine.kill(child);
  await machine.shows(id, /^stalled/);
}

async function approval(machine: Machine) {
  const afterwards = held();
  machine.model.script('Run the tests', { ask: 'node --version' }, afterwards);
  const thread = await TURNS.codex(machine, 'Run the tests');
  const answer = await thread.approval();
  await machine.shows(thread.id, /^your-turn\/approval/);
  answer('decline');
  await machine.shows(thread.id, /^working/);
  afterwards.send();
  await machine.shows(thread.id, /\/done$/);
}

/** PowerShell fails for as long as `file` exists. */
async function failingPowerShell(machine: Machine, file: string) {
  const { id, child } = await turnUnderWay(machine, 'codex');
  writeFileSync(file, '');
  let [said, label] = ['', ''];
  try {
    assert.match(await machine.labelOf(id), /^working/, 'a failed look-up is no crash');
    machine.startIsland('daemon').stdout.on('data', (chunk) => (said += chunk));
    machine.startIsland('watch --json').stdout.on('data', (chunk) => (label += chunk));
    await until('the daemon to lead', () => said.includes('Running triggers'));
    await until('a snapshot', () => label.includes('"working"'));
  } finally {
    rmSync(file);
  }
  machine.kill(child);
  await until('`watch` to see the crash once PowerShell works', () => label.includes('"state":"stalled"'));
}

const scenarios: Record<string, (machine: Machine) => Promise<void>> = {
  'claude: a turn, a resume and a stop': (machine) => turnResumeAndStop(machine, 'claude'),
  'codex: a turn, a resume and a stop': (machine) => turnResumeAndStop(machine, 'codex'),
  'claude: a kill': (machine) => kill(machine, 'claude'),
  'codex: a kill': (machine) => kill(machine, 'codex'),
  'codex: an approval and its clearing': approval,
};
const failureFile = values['powershell-fails'];
if (failureFile) scenarios['a failing PowerShell'] = (machine) => failingPowerShell(machine, failureFile);

let hasFailed = false;
for (const [name, scenario] of Object.entries(scenarios)) {
  if (positionals.length > 0 && !positionals.some((word) => name.includes(word))) continue;
  const [machine, start] = [await openMachine(), Date.now()];
  try {
    await scenario(machine);
    console.log(`ok      ${name} (${Math.round((Date.now() - start) / 1000)} s)`);
  } catch (error) {
    hasFailed = true;
    console.log(`FAILED  ${name}\n${error.stack}\n${error.stdout ?? ''}`);
  } finally {
    machine.close();
  }
}
// A reply that is still held keeps its connection open.
process.exit(hasFailed ? 1 : 0);
