import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Source } from '../../core/snapshot.ts';
import { fullPath } from '../../system/files.ts';
import type { Provider } from './provider.ts';

type Root = Pick<Provider, 'rootVariable' | 'rootIn' | 'envFor'>;

/** For a CLI whose root is named by one variable, and is otherwise that folder in the user's home. */
export const rootNamedBy = (rootVariable: string, usual: string): Root => ({
  rootVariable,
  rootIn: (env, home) => env[rootVariable] || join(home, usual),
  // Naming even the usual folder can make a CLI look elsewhere for its sign-in.
  envFor: (root, home) => (root === join(home, usual) ? {} : { [rootVariable]: root }),
});

/** For a CLI whose root always has that name, and whose variable names the folder above it. */
export function rootBelow(rootVariable: string, usualAbove: string, name: string): Root {
  const above = rootNamedBy(rootVariable, usualAbove);
  return {
    rootVariable,
    rootIn: (env, home) => join(above.rootIn(env, home), name),
    envFor: (root, home) => above.envFor(dirname(root), home),
  };
}

/** The source is on this machine and its sessions are real, so this machine's processes and variables bear on it. */
export const isRealAndLocal = ({ host }: Source): boolean => host === null && !process.env.AGENT_ISLAND_DEMO;

/** One of the CLI's other variables, which holds only for the root that this environment gives it. */
export const variableFor = (source: Source, { rootIn }: Root, name: string): string | undefined =>
  isRealAndLocal(source) && source.root === fullPath(rootIn(process.env, homedir())) ? process.env[name] : undefined;
