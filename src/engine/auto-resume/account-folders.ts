import { moveToAccount } from '../../core/auto-resume/ledger.ts';
import { sessionOf } from '../../core/auto-resume/schedule.ts';
import type { Ledger, Target } from '../../core/auto-resume/trigger.ts';
import type { Home } from '../../core/settings/settings.ts';
import { fullPath } from '../../system/files.ts';
import { localSources } from '../providers/sources.ts';
import { sourceOf } from './read-afresh.ts';
import type { SessionFinder } from './session-finder.ts';

/** Whether a session's folder is one that the user added in the settings. */
export const isInSettings = (target: Target, homes: Home[]): boolean =>
  homes.some(({ provider, path }) => provider === target.provider && fullPath(path) === sourceOf(target).root);

/** Where accounts share their sessions, one is listed under the account that last ran it. Its triggers go with it. */
export function followSessions(ledger: Ledger, finder: SessionFinder, homes: Home[]): void {
  if (homes.length === 0) return;
  for (const trigger of ledger.triggers) {
    const rows = finder.rowsOf(trigger);
    if (rows.length === 0 || sessionOf(trigger, { sessions: rows })) continue;
    const sharers = localSources(homes).find(({ id }) => id === trigger.source)?.sharedBy;
    const row = rows.find((each) => sharers?.includes(sourceOf(each).root));
    if (row) moveToAccount(ledger, trigger.uid, row);
  }
}
