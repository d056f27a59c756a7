import { canDismiss } from '../../core/alerts/attention.ts';
import type { Answer } from '../../core/answers/answer.ts';
import type { Session } from '../../core/snapshot.ts';
import type { Hub } from '../../engine/hub.ts';
import { markSeen, markUnseen } from '../../engine/store/seen-file.ts';
import { dismissedText } from '../views/status-dismissed.ts';
import { words } from '../words.ts';

/** What the keys of `watch` do. Each gives a sentence about what happened. */
export class Actions {
  private dismissed: Session[] = [];

  constructor(private readonly hub: Hub) {}

  async jump(session: Session): Promise<string> {
    const { jumpTo } = await import('../../engine/jump/jump.ts');
    const { reached, message } = await jumpTo(session);
    if (reached !== 'nothing' && canDismiss(session)) await this.hub.markSeen(session);
    return words.say(message);
  }

  async dismiss(sessions: Session[]): Promise<string> {
    const unseen = sessions.filter(canDismiss);
    if (unseen.length === 0) return dismissedText(unseen);
    this.dismissed = unseen;
    await markSeen(...unseen);
    await this.hub.annotate();
    return `${dismissedText(unseen)} Press u to undo.`;
  }

  async undo(): Promise<string> {
    if (this.dismissed.length === 0) return 'Nothing to undo.';
    await markUnseen(...this.dismissed.splice(0));
    await this.hub.annotate();
    return 'Undone.';
  }

  /** `shown` is the session as it was drawn, so that the answer names the request that the user saw. */
  async answer(shown: Session, answer: Answer): Promise<string> {
    const [{ refuseInsideAgent }, { answerRequest }] = await Promise.all([
      import('../../engine/answers/inside-agent.ts'),
      import('../../engine/answers/answer-request.ts'),
    ]);
    refuseInsideAgent();
    return words.say(await answerRequest(this.hub.snapshot, shown.uid, shown.request?.id ?? '', answer));
  }
}
