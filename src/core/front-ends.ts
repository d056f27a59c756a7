import type { FrontEnd } from './jump-targets.ts';
import { claudeFrontEnd } from './providers/claude/jump-targets.ts';
import { codexFrontEnd } from './providers/codex/jump-targets.ts';
import type { Provider } from './snapshot.ts';

export const FRONT_ENDS: Record<Provider, FrontEnd> = { claude: claudeFrontEnd, codex: codexFrontEnd };
