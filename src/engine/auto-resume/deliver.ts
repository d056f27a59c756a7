import { setTimeout as delay } from 'node:timers/promises';
import { blockedBy } from '../../core/auto-resume/ledger.ts';
import type { Invocation, Route } from '../../core/auto-resume/resumer.ts';
import type { Attempt } from '../../core/auto-resume/trigger.ts';
import { SECOND } from '../../core/time.ts';
import { processes } from '../../system/processes/processes.ts';
import { outputOf, reportOf } from './attempt-folder.ts';
import type { Inspection } from './inspect.ts';
import { type Launched, launch } from './launch.ts';

const QUICK_EXIT = 10 * SECOND;

async function quickExitOf({ exitCode }: Launched): Promise<number | undefined | 'running'> {
  const exited = new AbortController();
  return Promise.race([exitCode, delay(QUICK_EXIT, 'running' as const, { signal: exited.signal })]).finally(() =>
    exited.abort(),
  );
}

/** Sends the message, once, and returns what that adds to the attempt. */
export async function deliver(
  attempt: Attempt,
  route: Route,
  message: string,
  seen: Inspection,
): Promise<Partial<Attempt>> {
  if (route.kind === 'keys') {
    const obstacle = seen.keyboard ? await seen.keyboard.submit(message) : 'open-unreadable';
    return obstacle ? blockedBy(obstacle, Date.now()) : {};
  }
  const { cli, session } = seen;
  if (!cli || session.cwd === null) return blockedBy('no-cli', Date.now());
  const { cwd } = session;

  async function queue(invocation: Invocation, using: NonNullable<typeof cli>): Promise<Partial<Attempt>> {
    const code = await quickExitOf(await launch(attempt.id, using, invocation, cwd));
    if (code === 0 || code === 'running') return { route: 'queue' };
    throw new Error((await reportOf(attempt)).error ?? (await outputOf(attempt.id, 'stderr')));
  }

  if (route.kind === 'queue') return queue(route, cli);
  const run = await launch(attempt.id, cli, route, cwd);
  const startTicks = processes.spawns ? null : ((await processes.list([run.pid]))?.[0]?.startTicks ?? null);
  const process = { pid: run.pid, startTicks, runningAt: Date.now() };
  if (route.ifOpen && (await quickExitOf(run)) !== 'running' && (await reportOf(attempt)).refusedAsOpen) {
    return queue(route.ifOpen, cli);
  }
  return { process };
}
