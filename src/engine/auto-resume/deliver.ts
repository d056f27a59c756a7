import { setTimeout as delay } from 'node:timers/promises';
import type { Invocation, Route } from '../../core/auto-resume/resumer.ts';
import { blockedBy } from '../../core/auto-resume/runs.ts';
import type { Run, Trigger } from '../../core/auto-resume/trigger.ts';
import { plainLine } from '../../core/text.ts';
import { SECOND } from '../../core/time.ts';
import type { Launched } from '../../system/launcher/launcher.ts';
import { processes } from '../../system/processes/processes.ts';
import type { Cli } from './find-cli.ts';
import type { Inspection } from './inspect.ts';
import { outputOf, reportOf } from './run-folder.ts';
import { startCli } from './run-process.ts';

const QUICK_EXIT = 10 * SECOND;

async function quickExitOf({ exitCode }: Launched): Promise<number | null | 'running'> {
  const exited = new AbortController();
  return Promise.race([exitCode, delay(QUICK_EXIT, 'running' as const, { signal: exited.signal })]).finally(() =>
    exited.abort(),
  );
}

const notTaken = (complaint: string): Partial<Run> => blockedBy('launch', Date.now(), plainLine(complaint) || null);

async function byCommand(run: Run, route: Extract<Route, Invocation>, cli: Cli, cwd: string): Promise<Partial<Run>> {
  const started = await startCli(run, cli, route, cwd).catch((error: Error) => error);
  if (started instanceof Error) return notTaken(started.message);
  if (route.kind === 'queue') {
    const code = await quickExitOf(started);
    // One that was killed may have stored the message first.
    if (code === 0 || typeof code !== 'number') return { route: 'queue' };
    return notTaken((await reportOf(run)).error ?? (await outputOf(run.id, 'stderr')));
  }
  const startTicks = processes.spawns ? null : ((await processes.list([started.pid]))?.[0]?.startTicks ?? null);
  const process = { pid: started.pid, startTicks, runningAt: Date.now() };
  const wasRefused = route.ifOpen && (await quickExitOf(started)) !== 'running' && (await reportOf(run)).refusedAsOpen;
  return wasRefused && route.ifOpen ? byCommand(run, { kind: 'queue', ...route.ifOpen }, cli, cwd) : { process };
}

/** Sends the message, once, and returns what that adds to the run. If it rejects, the message may have gone. */
export async function deliver(
  run: Run,
  route: Route,
  trigger: Trigger,
  seen: Inspection,
  cli: Cli | null,
): Promise<Partial<Run>> {
  const { session, resumer, keyboard } = seen;
  if (route.kind === 'wake') {
    const isTaken = await resumer.plugin?.wake(session, trigger.message);
    return isTaken ? {} : blockedBy('not-woken', Date.now());
  }
  if (route.kind === 'keys') {
    const allowed = {
      closeLimitMenu: seen.screen === 'limit-menu',
      withoutApprovals: trigger.confirmed || trigger.id === '',
    };
    const obstacle = keyboard ? await keyboard.submit(trigger.message, allowed) : 'open-unreadable';
    return obstacle ? blockedBy(obstacle, Date.now()) : {};
  }
  return cli && session.cwd !== null ? byCommand(run, route, cli, session.cwd) : blockedBy('no-cli', Date.now());
}
