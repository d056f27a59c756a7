import { join } from 'node:path';
import type { JumpTargets } from '../../../core/jump/jump-targets.ts';
import { codexJumpTargets, codexTitleCheck } from '../../../core/providers/codex/jump-targets.ts';
import { orNull, readText } from '../../../system/files.ts';
import { TitleIndex } from './titles.ts';

const TITLE_SETTING = /^\s*(tui\.)?terminal_title\s*=/m;

export const codexJump: JumpTargets = {
  ...codexJumpTargets,
  titleCheckFor(session) {
    const root = session.source.slice(`${session.provider}:`.length);
    const titles = new TitleIndex(join(root, 'session_index.jsonl'));
    return codexTitleCheck(session, {
      isNamed: titles.titleOf(session.id) !== null,
      others: titles.titlesBeside(session.id),
      hasOwnFormat: TITLE_SETTING.test(orNull(() => readText(join(root, 'config.toml'))) ?? ''),
    });
  },
};
