import { expect } from 'vitest';
import which from 'which';

/** The full path of a program that a test cannot do without. */
export function need(program: string): string {
  const path = which.sync(program, { path: `${process.env.PATH}:/usr/sbin`, nothrow: true });
  if (!path) throw new Error(`This test needs ${program} on the PATH`);
  return path;
}

export const soon = <T>(read: () => T) => expect.poll(read, { timeout: 45_000, interval: 50 });
