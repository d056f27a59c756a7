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
  () => import('./alerts/share-notices.ts'),
  () => import('./auto-resume/limit-lifted.ts'),
  () => import('./auto-resume/run-triggers.ts'),
];
