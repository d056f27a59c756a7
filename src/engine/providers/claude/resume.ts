import { claudeResumer } from '../../../core/providers/claude/resumer.ts';

export const claudeResume = claudeResumer;
