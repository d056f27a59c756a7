import type { Target } from '../../core/auto-resume/trigger.ts';
import type { Home } from '../../core/settings/settings.ts';
import { fullPath } from '../../system/files.ts';
import { sourceOf } from './read-afresh.ts';

/** Whether a session's folder is one that the user added in the settings. */
export const isInSettings = (target: Target, homes: Home[]): boolean =>
  homes.some(({ provider, path }) => provider === target.provider && fullPath(path) === sourceOf(target).root);
