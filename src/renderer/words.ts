import english from '../ui/i18n/en/index.ts';
import { plainFormat } from '../ui/i18n/plain-format.ts';
import { type Words, wordsOf } from '../ui/i18n/words.ts';
import type { View } from '../ui/ipc/bridge.ts';

let current: Words | undefined;

export function speakFor({ providers }: View): void {
  current ??= wordsOf(english, plainFormat, providers);
}

/** In the user's language as it is now. Call it while drawing, and never keep the result. */
export const words = (): Words => current as Words;
