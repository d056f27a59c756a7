import { setTimeout as delay } from 'node:timers/promises';
import type { Session } from '../../core/snapshot.ts';
import type { Obstacle } from '../../core/triggers/obstacles.ts';
import { RESUMERS } from '../../core/triggers/resumers.ts';
import { isRunning } from '../processes/processes.ts';
import { findPane } from '../terminals/terminals.ts';

const ECHO_LOOKS = 15;
const ECHO_PAUSE = 200;

/** Keys for an open session whose screen can be read. */
export interface Keyboard {
  isAtEmptyPrompt(): Promise<boolean>;
  /** Null once the message is submitted. */
  submit(message: string): Promise<Obstacle | null>;
  interrupt(): Promise<void>;
}

/** The input box wraps its text. */
const squeezed = (text: string | null): string | undefined => text?.replace(/\s/g, '');

export async function keyboardOf(session: Session): Promise<Keyboard | null> {
  const { draftOn } = RESUMERS[session.provider];
  const { open, pid } = session;
  if (!draftOn || !open || pid === null) return null;
  const pane = await findPane(session);
  if (!pane) return null;
  // A dead CLI leaves its box on the screen, and the shell would run what is typed.
  const draft = async (): Promise<string | null> => {
    const screen = await pane.read();
    return isRunning(pid) ? draftOn(screen) : null;
  };
  const isAtEmptyPrompt = async (): Promise<boolean> => (await draft()) === '';
  return {
    isAtEmptyPrompt,
    async submit(message) {
      if (!(await isAtEmptyPrompt())) return 'not-at-prompt';
      await pane.type(message);
      for (let looks = 0; looks < ECHO_LOOKS; looks++) {
        await delay(ECHO_PAUSE);
        if (squeezed(await draft()) !== squeezed(message)) continue;
        await pane.press('Enter');
        return null;
      }
      return 'typing-disturbed';
    },
    interrupt: () => pane.press('Escape'),
  };
}
