import { setTimeout as delay } from 'node:timers/promises';
import type { Obstacle } from '../../core/auto-resume/obstacles.ts';
import type { PromptBox } from '../../core/auto-resume/resumer.ts';
import { resumerOf } from '../../core/providers/by-id.ts';
import type { Session } from '../../core/snapshot.ts';
import { isRunning } from '../../system/processes/processes.ts';
import { findPane } from '../jump/terminals-of.ts';

const ECHO_LOOKS = 15;
const ECHO_PAUSE = 200;

/** Keys for an open session whose screen can be read. */
export interface Keyboard {
  prompt(): Promise<PromptBox | null>;
  /** Null once the message is submitted. */
  submit(message: string): Promise<Obstacle | null>;
  interrupt(): Promise<void>;
}

/** The input box wraps its text. */
const squeezed = (text: string): string => text.replace(/\s/g, '');

export async function keyboardOf(session: Session): Promise<Keyboard | null> {
  const { promptOn } = resumerOf(session.provider);
  const { open, pid } = session;
  if (!promptOn || !open || pid === null) return null;
  const pane = await findPane(session);
  if (!pane) return null;
  // A dead CLI leaves its box on the screen, and the shell would run what is typed.
  const prompt = async (): Promise<PromptBox | null> => {
    const screen = await pane.read();
    return isRunning(pid) ? promptOn(screen) : null;
  };
  return {
    prompt,
    async submit(message) {
      if ((await prompt())?.draft !== '') return 'not-at-prompt';
      await pane.type(message);
      for (let looks = 0; looks < ECHO_LOOKS; looks++) {
        await delay(ECHO_PAUSE);
        if (squeezed((await prompt())?.draft ?? '') !== squeezed(message)) continue;
        await pane.press('Enter');
        return null;
      }
      return 'typing-disturbed';
    },
    interrupt: () => pane.press('Escape'),
  };
}
