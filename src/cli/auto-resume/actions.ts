import { createInterface } from 'node:readline/promises';
import { setTimeout as delay } from 'node:timers/promises';
import type { TriggerRow } from '../../core/auto-resume/board.ts';
import type { ChoicesInput } from '../../core/auto-resume/trigger.ts';
import { HOSTS_ACT_ALONE, NOTHING_ACTS, visible } from '../../core/auto-resume/words.ts';
import { pickSession } from '../../core/pick-session.ts';
import type { Session, Snapshot } from '../../core/snapshot.ts';
import { messageOf } from '../../core/text.ts';
import { SECOND } from '../../core/time.ts';
import { Triggers } from '../../engine/auto-resume/triggers.ts';
import { openHub } from '../../engine/hub.ts';
import { actingPid } from '../../engine/leader.ts';
import { takeSnapshot } from '../../engine/take-snapshot.ts';
import { printJson } from '../views/json-output.ts';
import { planLines, runLine, triggerLines } from './print.ts';

export interface ChoiceOptions {
  afterReset?: boolean;
  everyReset?: boolean;
  every?: string;
  message?: string;
  maxRuns?: string;
  for?: string;
  keepAwake?: boolean;
  skipApprovals?: boolean;
  confirm?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

/** With no app or daemon running, nobody else has kept the runs up to date. */
async function open(watcher?: { snapshot: Snapshot }): Promise<Triggers> {
  const triggers = new Triggers(watcher ?? { snapshot: await takeSnapshot() });
  if (!(await actingPid())) await triggers.follow();
  return triggers;
}

function choicesOf(options: ChoiceOptions): Partial<ChoicesInput> {
  const number = (text: string | undefined): number | undefined => (text === undefined ? undefined : Number(text));
  const { afterReset, everyReset, every, message, keepAwake, skipApprovals } = options;
  const mode = every !== undefined ? 'interval' : everyReset ? 'every-reset' : afterReset && 'after-reset';
  const numbers = { hours: number(every), maxRuns: number(options.maxRuns), forHours: number(options.for) };
  return Object.fromEntries(
    Object.entries({ mode, message, keepAwake, skipApprovals, ...numbers }).filter(([, value]) => value !== undefined),
  );
}

async function agreementTo({ confirmation }: TriggerRow, options: ChoiceOptions): Promise<string | null> {
  if (confirmation === null) return null;
  console.error(visible(confirmation));
  if (options.confirm) return confirmation;
  if (!process.stdin.isTTY) throw new Error('Nothing was saved. To agree to this, add --confirm');
  const terminal = createInterface(process.stdin, process.stderr);
  const answer = await terminal.question('Type "yes" to allow it: ').finally(() => terminal.close());
  if (answer.trim().toLowerCase() !== 'yes') throw new Error('Nothing was saved');
  return confirmation;
}

async function show(rows: TriggerRow[]): Promise<void> {
  console.log(rows.map(triggerLines).join('\n\n'));
  if (rows.some(({ enabled }) => enabled) && !(await actingPid())) console.log(`\n${NOTHING_ACTS}`);
}

async function save(
  preview: TriggerRow,
  options: ChoiceOptions,
  store: (agreedTo: string | null) => Promise<TriggerRow>,
): Promise<void> {
  const row = options.dryRun ? preview : await store(await agreementTo(preview, options));
  if (options.json) printJson(row);
  else if (options.dryRun) console.log(`${row.status}\n${planLines(row)}`);
  else await show([row]);
}

function pickLocal(sessions: Session[], wanted: string): Session {
  try {
    return pickSession(sessions, wanted);
  } catch (error) {
    throw new Error(`${messageOf(error)} ${HOSTS_ACT_ALONE}`);
  }
}

export async function add(sessionId: string, options: ChoiceOptions): Promise<void> {
  const { mode, ...others } = choicesOf(options);
  if (mode === undefined) throw new Error('Say when it should fire: --after-reset, --every-reset or --every <hours>');
  const start = sessionId.trim().toLowerCase();
  const snapshot = await takeSnapshot({ include: start === '' ? [] : [start] });
  const session = pickLocal(snapshot.sessions, sessionId);
  const triggers = new Triggers({ snapshot });
  const choices = { mode, ...others };
  await save(await triggers.preview(session, choices), options, (agreedTo) => triggers.add(session, choices, agreedTo));
}

export async function edit(id: string, options: ChoiceOptions): Promise<void> {
  const triggers = await open();
  const changes = choicesOf(options);
  await save(await triggers.previewEdit(id, changes), options, (agreedTo) => triggers.edit(id, changes, agreedTo));
}

export async function list({ json }: { json?: boolean }): Promise<void> {
  const triggers = await open();
  const rows = (await triggers.list()).triggers;
  if (json) printJson(rows);
  else if (rows.length > 0) await show(rows);
  else console.log('No triggers. Make one with: agent-island trigger add <session-id> --after-reset');
}

export async function move(id: string, position: string): Promise<void> {
  if (!/^[1-9]\d*$/.test(position)) throw new Error('The position must be a whole number from 1');
  await (await open()).move(id, Number(position) - 1);
  await list({});
}

async function setEnabled(id: string, enabled: boolean): Promise<void> {
  const triggers = await open();
  await triggers.setEnabled(id, enabled);
  await show([await triggers.get(id)]);
}

export const enable = (id: string): Promise<void> => setEnabled(id, true);
export const disable = (id: string): Promise<void> => setEnabled(id, false);

export async function remove(id: string): Promise<void> {
  await (await open()).remove(id);
  console.log('Removed.');
}

export async function stop(id: string): Promise<void> {
  await (await open()).stop(id);
  console.log('The run was told to stop.');
}

async function dryRun(id: string): Promise<void> {
  const triggers = await open();
  console.log(planLines(await triggers.get(id)));
  const holdOff = await triggers.holdOff(id);
  if (holdOff) console.log(`! ${holdOff}, so a run would be skipped now`);
}

export async function run(id: string, options: { dryRun?: boolean; wait: boolean }): Promise<void> {
  if (options.dryRun) return dryRun(id);
  const hub = await openHub({ localOnly: true });
  try {
    const triggers = await open(hub);
    let current = await triggers.run(id);
    console.log(runLine(current));
    while (options.wait && (current.outcome === 'sending' || current.outcome === 'running')) {
      await delay(SECOND / 2);
      await triggers.follow();
      const next = (await triggers.get(id)).history.find((other) => other.id === current.id) ?? current;
      if (next.outcome !== current.outcome) console.log(runLine(next));
      current = next;
    }
    if (current.failed || (current.endedAt !== null && !current.resumed)) process.exitCode = 1;
  } finally {
    hub.close();
  }
}
