import type { Resumer } from '../../../core/auto-resume/resumer.ts';
import { codexResumer, codexSettings } from '../../../core/providers/codex/resumer.ts';
import { visitLinesBackward } from '../jsonl/records.ts';

export const codexResume: Resumer = {
  ...codexResumer,
  settingsOf: ({ transcript }) => codexSettings((visit) => visitLinesBackward(transcript ?? '', visit)),
  interrupt: async ({ id }, { root }) => (await import('./interrupt-turn.ts')).interruptTurn(root, id),
};
