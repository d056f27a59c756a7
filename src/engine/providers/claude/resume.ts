import type { Resumer } from '../../../core/auto-resume/resumer.ts';
import { claudeResumer, claudeSettings } from '../../../core/providers/claude/resumer.ts';
import { visitLinesBackward } from '../jsonl/records.ts';
import { canWake, wake, willWake } from './plugin/wake.ts';

export const claudeResume: Resumer = {
  ...claudeResumer,
  plugin: { canWake: (session, source) => canWake(session) || willWake(session, source), wake },
  settingsOf: ({ transcript }) => claudeSettings((visit) => visitLinesBackward(transcript ?? '', visit)),
};
