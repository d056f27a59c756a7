import { rootBelow } from '../root-variable.ts';

/** It is there on macOS and Windows too. */
export const opencodeRoot = rootBelow('XDG_DATA_HOME', '.local/share', 'opencode');
