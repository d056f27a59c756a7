import { claudeFrontEnd } from './claude/front-end.ts';
import { codexFrontEnd } from './codex/front-end.ts';
import type { FrontEnd } from './front-end.ts';
import type { Provider } from './snapshot.ts';

export const FRONT_ENDS: Record<Provider, FrontEnd> = { claude: claudeFrontEnd, codex: codexFrontEnd };
