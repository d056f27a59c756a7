import type { TriggerRow } from '../../core/auto-resume/board.ts';
import { countFrom, hoursFrom } from '../../core/auto-resume/choices-typed.ts';
import type { ChoicesInput } from '../../core/auto-resume/trigger.ts';
import { causeOf } from '../../core/messages/message.ts';
import { pickSession } from '../../core/pick-session.ts';
import type { Session, Snapshot } from '../../core/snapshot.ts';
import { type IfAgreed, Triggers } from '../../engine/auto-resume/triggers.ts';
import { openHub } from '../../engine/hub.ts';
import { leaderPid } from '../../engine/leader.ts';
import { takeSnapshot } from '../../engine/take-snapshot.ts';
import { printJson } from '../views/json-output.ts';
import { warn } from '../views/problems.ts';
import { words } from '../words.ts';
import { withConsent } from './agree.ts';
import { hasFailed, stepsOf } from './follow-run.ts';
import { planLines, runLine, triggerJson, triggerLines } from './print.ts';

const HOSTS_ACT_ALONE = 'A session on another host takes its trigger there, where `agent-island daemon` runs it.';
const NOTHING_ACTS = 'Triggers fire only while the app or `agent-island daemon` runs, and neither does now.';

export interface ChoiceOptions {
  afterReset?: boolean;
  everyReset?: boolean;
  every?: string;
  onError?: boolean;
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
  if (leaderPid() === null) await triggers.follow();
  return triggers;
}

function choicesOf(options: ChoiceOptions): Partial<ChoicesInput> {
  const read = (text: string | undefined, parse: (text: string) => number): number | undefined =>
    text === undefined ? undefined : parse(text);
  const { afterReset, everyReset, every, onError, message, keepAwake, skipApprovals } = options;
  const mode = every !== undefined ? 'interval' : everyReset ? 'every-reset' : afterReset && 'after-reset';
  const numbers = {
    hours: read(every, hoursFrom),
    maxRuns: read(options.maxRuns, countFrom),
    forHours: read(options.for, hoursFrom),
  };
  return Object.fromEntries(
    Object.entries({ mode, onError, message, keepAwake, skipApprovals, ...numbers }).filter(
      ([, value]) => value !== undefined,
    ),
  );
}

function show(rows: TriggerRow[]): void {
  console.log(rows.map(triggerLines).join('\n\n'));
  if (rows.some(({ enabled }) => enabled) && leaderPid() === null) console.log(`\n${NOTHING_ACTS}`);
}

async function save(
  options: ChoiceOptions,
  preview: () => Promise<TriggerRow>,
  store: (agreedTo: string | null) => Promise<IfAgreed<TriggerRow>>,
): Promise<void> {
  const row = options.dryRun ? await preview() : (await withConsent(store, options.confirm, 'Nothing was saved')).done;
  if (options.json) printJson(triggerJson(row));
  else if (options.dryRun) console.log(`${words.say(row.status)}\n${planLines(row)}`);
  else show([row]);
}

function pickLocal(sessions: Session[], wanted: string): Session {
  try {
    return pickSession(sessions, wanted);
  } catch (error) {
    const cause = causeOf(error);
    throw cause.code === 'no-session-matches' ? new Error(`${words.say(cause)} ${HOSTS_ACT_ALONE}`) : error;
  }
}

export async function add(sessionId: string, options: ChoiceOptions): Promise<void> {
  const choices = { ...(options.onError && { mode: 'on-error' as const }), ...choicesOf(options) };
  if (choices.mode === undefined)
    throw new Error('Say when it should fire: --after-reset, --every-reset, --every <hours> or --on-error');
  const start = sessionId.trim();
  const snapshot = await takeSnapshot({ include: start === '' ? [] : [start, start.toLowerCase()] });
  const session = pickLocal(snapshot.sessions, sessionId);
  const triggers = new Triggers({ snapshot });
  await save(
    options,
    () => triggers.preview(session, choices),
    (agreedTo) => triggers.add(session, choices, agreedTo),
  );
}

export async function edit(id: string, options: ChoiceOptions): Promise<void> {
  const triggers = await open();
  const changes = choicesOf(options);
  if (options.onError === false && (changes.mode ?? (await triggers.get(id)).mode) === 'on-error')
    throw new Error('That would leave it nothing to fire for. Add --after-reset, --every-reset or --every <hours>');
  await save(
    options,
    () => triggers.previewEdit(id, changes),
    (agreedTo) => triggers.edit(id, changes, agreedTo),
  );
}

export async function list({ json }: { json?: boolean }): Promise<void> {
  const triggers = await open();
  const rows = (await triggers.list()).triggers;
  warn(triggers.problems());
  if (json) printJson(rows.map(triggerJson));
  else if (rows.length > 0) show(rows);
  else console.log('No triggers. Make one with: agent-island trigger add <session-id> --after-reset');
}

export async function move(id: string, typed: string): Promise<void> {
  const position = countFrom(typed);
  if (!Number.isInteger(position) || position < 1) throw new Error('The position must be a whole number from 1');
  await (await open()).move(id, position - 1);
  await list({});
}

async function setEnabled(id: string, enabled: boolean): Promise<void> {
  const triggers = await open();
  await triggers.setEnabled(id, enabled);
  show([await triggers.get(id)]);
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
  if (holdOff) console.log(`! ${words.say(holdOff)}, so a run would be skipped now`);
}

export async function run(id: string, options: { dryRun?: boolean; wait: boolean }): Promise<void> {
  if (options.dryRun) return dryRun(id);
  const hub = await openHub({ localOnly: true });
  try {
    const triggers = await open(hub);
    let current = await triggers.run(id);
    console.log(runLine(current));
    for await (const step of stepsOf(triggers, current, options.wait ? ['sending', 'running'] : [])) {
      console.log(runLine(step));
      current = step;
    }
    if (hasFailed(current)) process.exitCode = 1;
  } finally {
    hub.close();
  }
}
