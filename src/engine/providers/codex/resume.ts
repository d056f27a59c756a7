import { codexResumer } from '../../../core/providers/codex/resumer.ts';

export const codexResume = codexResumer;
