import type { Hub } from './hub.ts';

/** Starts something that lives on a hub, and returns a way to stop it. */
export type Service = (hub: Hub) => () => void;

export type Services = (() => Promise<{ default: Service }>)[];

/** These add other folders and machines to the snapshot. */
export const SOURCE_SERVICES: Services = [
  () => import('./monitor/shell-homes.ts'),
  () => import('./remote/ssh-hosts.ts'),
  () => import('./remote/wsl/follow-wsl.ts'),
];

/** These run only in the process that leads. */
export const LEADER_SERVICES: Services = [
  () => import('./log.ts'),
  () => import('./alerts/push.ts'),
  () => import('./alerts/pace-warning.ts'),
  () => import('./alerts/share-notices.ts'),
  () => import('./answers/keep-plugins.ts'),
  () => import('./auto-resume/limit-lifted.ts'),
  () => import('./auto-resume/run-triggers.ts'),
];

export interface RunningServices {
  started: Promise<void>;
  stop(): void;
}

/** One that fails to start is listed as a problem, and holds up no other. */
export function startServices(services: Services, hub: Hub): RunningServices {
  const stops: (() => void)[] = [];
  let isStopped = false;
  const starts = services.map(async (load) => {
    const start = (await load()).default;
    if (!isStopped) stops.push(start(hub));
  });
  for (const start of starts) hub.inBackground(start);
  return {
    started: Promise.allSettled(starts).then(() => {}),
    stop() {
      isStopped = true;
      for (const stop of stops.splice(0).reverse()) stop();
    },
  };
}
