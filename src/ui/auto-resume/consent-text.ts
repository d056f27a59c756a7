import type { Consent } from '../../core/auto-resume/preview.ts';
import type { Words } from '../i18n/words.ts';

/** The risk in words, and then exactly what is agreed to. */
export function consentText(
  words: Words,
  { isChosen, sticksIn, commands, message }: Consent,
): { risk: string; exact: string } {
  const { consent } = words.autoResume;
  return {
    risk: [isChosen ? consent.chosen : consent.inherited, ...(sticksIn ? [consent.sticks(sticksIn)] : [])].join('\n'),
    exact: [...commands, consent.message(message)].join('\n'),
  };
}
