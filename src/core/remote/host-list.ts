import type { Host } from '../settings/settings.ts';
import { USUAL_COMMAND } from './ssh.ts';

export const isNamed = (host: Host, name: string): boolean => host.name.toLowerCase() === name.trim().toLowerCase();

export const hostFrom = (name: string, command = ''): Host => ({
  name: name.trim(),
  command: command.trim() || USUAL_COMMAND,
});

/** Adding a host again changes its command. */
export const withHost = (hosts: Host[], host: Host): Host[] => [
  ...hosts.filter((known) => !isNamed(known, host.name)),
  host,
];
