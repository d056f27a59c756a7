import type { Resumer } from '../../../core/auto-resume/resumer.ts';
import { claudeResumer, claudeSettings } from '../../../core/providers/claude/resumer.ts';
import type { Session } from '../../../core/snapshot.ts';
import { SECOND } from '../../../core/time.ts';
import { visitLinesBackward } from '../jsonl/records.ts';
import { canWake, wake, willWake } from './plugin/wake.ts';

const HOOK_STARTS_WITHIN = 10 * SECOND;

/** A hook starts when a turn stops, so one that is not there by now will not come. */
const hasLongStopped = ({ reason, since }: Session): boolean =>
  (reason === 'limited' || reason === 'error') && Date.now() - Date.parse(since) > HOOK_STARTS_WITHIN;

export const claudeResume: Resumer = {
  ...claudeResumer,
  plugin: {
    canWake: (session, source) => (hasLongStopped(session) ? canWake(session) : willWake(session, source)),
    wake,
  },
  settingsOf: ({ transcript }) => claudeSettings((visit) => visitLinesBackward(transcript ?? '', visit)),
};
