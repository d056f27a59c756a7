import { setTimeout as delay } from 'node:timers/promises';
import type { PromptBox, Resumer } from '../../core/auto-resume/resumer.ts';
import type { Obstacle } from '../../core/messages/obstacles.ts';
import type { Session } from '../../core/snapshot.ts';
import { isRunning } from '../../system/processes/processes.ts';
import type { Pane } from '../../system/terminals/terminal.ts';
import { findPane } from '../jump/terminals-of.ts';

const LOOKS = 15;
const PAUSE = 200;

type Shown = PromptBox | 'limit-menu' | null;

interface Allowed {
  closeLimitMenu: boolean;
  withoutApprovals: boolean;
}

/** The input box wraps its text. */
const squeezed = (text: string): string => text.replace(/\s/g, '');

const draftOf = (shown: Shown): string | null => (typeof shown === 'string' ? null : (shown?.draft ?? null));

/** Keys for an open session whose screen can be read. */
export class Keyboard {
  constructor(
    private readonly pane: Pane,
    private readonly pid: number,
    private readonly screen: NonNullable<Resumer['screen']>,
    private readonly pause = PAUSE,
  ) {}

  async read(): Promise<Shown> {
    const text = await this.pane.read();
    // A dead CLI leaves its box on the screen, and the shell would run what is typed.
    if (!isRunning(this.pid)) return null;
    return this.screen.showsLimitMenu(text) ? 'limit-menu' : this.screen.promptOn(text);
  }

  /** Null once the message is submitted. */
  async submit(message: string, allowed: Allowed): Promise<Obstacle | null> {
    let shown = await this.read().catch(() => null);
    if (shown === 'limit-menu' && allowed.closeLimitMenu) {
      // Only once: a second Esc could cancel the CLI's own continue, and Enter would pick a row.
      await this.interrupt();
      shown = await this.once((draft) => draft !== null);
    }
    if (shown === 'limit-menu' || shown?.draft !== '') return 'not-at-prompt';
    if (shown.withoutApprovals && !allowed.withoutApprovals) return 'unconfirmed';
    // Where this fails, so does the typing.
    await this.pane.scrollToEnd?.().catch(() => {});
    const isTyped = await this.pane.type(message).then(
      () => true,
      () => false,
    );
    if (!isTyped || !(await this.once((draft) => draft !== null && squeezed(draft) === squeezed(message))))
      return 'typing-disturbed';
    await this.pane.press('Enter');
    return null;
  }

  async interrupt(): Promise<void> {
    await this.pane.scrollToEnd?.();
    await this.pane.press('Escape');
  }

  /** What the screen shows once its draft passes; null if that does not come. */
  private async once(passes: (draft: string | null) => boolean): Promise<Shown> {
    for (let looks = 0; looks < LOOKS; looks++) {
      await delay(this.pause);
      const shown = await this.read().catch(() => null);
      if (passes(draftOf(shown))) return shown;
    }
    return null;
  }
}

export async function keyboardOf(session: Session, { screen }: Resumer): Promise<Keyboard | null> {
  const { open, pid } = session;
  if (!screen || !open || pid === null) return null;
  const pane = await findPane(session);
  return pane && new Keyboard(pane, pid, screen);
}
