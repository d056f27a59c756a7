import type { Provider } from './snapshot.ts';

/** The variable that names each CLI's folder, and that folder's name under the user's home when it is not set. */
export const ROOTS: Record<Provider, { rootVariable: string; defaultRoot: string }> = {
  claude: { rootVariable: 'CLAUDE_CONFIG_DIR', defaultRoot: '.claude' },
  codex: { rootVariable: 'CODEX_HOME', defaultRoot: '.codex' },
};
