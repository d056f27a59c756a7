import { join } from 'node:path';
import type { Provider } from './provider.ts';

/** For a CLI whose root is named by one variable, and is otherwise that folder in the user's home. */
export const rootNamedBy = (
  rootVariable: string,
  usual: string,
): Pick<Provider, 'rootVariable' | 'rootIn' | 'envFor'> => ({
  rootVariable,
  rootIn: (env, home) => env[rootVariable] || join(home, usual),
  // Naming even the usual folder can make a CLI look elsewhere for its sign-in.
  envFor: (root, home) => (root === join(home, usual) ? {} : { [rootVariable]: root }),
});
