import { rootNamedBy } from '../root-variable.ts';

export const piRoot = rootNamedBy('PI_CODING_AGENT_DIR', '.pi/agent');
