import './row-resume.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { RunRow, TriggerRow } from '../../core/auto-resume/board.ts';
import { describeArmed, isBarredWhileOpen, type RowOffers, rowOffersOf } from '../../core/auto-resume/offers.ts';
import { limitResetOf } from '../../core/auto-resume/schedule.ts';
import type { Message } from '../../core/messages/message.ts';
import type { Session } from '../../core/snapshot.ts';
import { Button } from '../controls/buttons.tsx';
import { Icon } from '../controls/icon.tsx';
import { useIntent } from '../use-intent.ts';
import { providers, useView } from '../view.ts';
import { words } from '../words.ts';
import { Confirmation, Notes } from './notes.tsx';
import { useConsent } from './use-consent.ts';

interface Props {
  session: Session;
  now: number;
}

/** Each button here gives way to another, so a key press hands the focus back to its row. */
function keepPlace({ detail, currentTarget }: MouseEvent): void {
  if (detail === 0) (currentTarget as HTMLElement).closest('.row')?.querySelector<HTMLElement>('[data-stop]')?.focus();
}

/** Why a session takes no message at all; undefined while that is being found out. */
function useBar({ uid, open, provider }: Session): Message | null | undefined {
  const { send } = useIntent();
  const [bar, setBar] = useState<Message | null>();
  const canResume = providers().some((each) => each.id === provider && each.canResume);
  useEffect(() => {
    if (!open || !canResume) return;
    void send({ type: 'preview-trigger', uid, id: null, choices: { mode: 'after-reset' } }).then(
      (reply) => reply && setBar(reply.ok && isBarredWhileOpen(reply.result) ? reply.result.obstacle : null),
    );
  }, [uid, open]);
  if (!canResume) return { code: 'cannot-resume-agent', provider };
  return open ? bar : null;
}

/** "Resume at the reset", or "Resume now". */
function Offer({ session, isForReset }: { session: Session; isForReset: boolean }): VNode | null {
  const { uid } = session;
  const { attempt, owed, forget, busy, fault } = useConsent();
  const bar = useBar(session);
  const { row } = words().autoResume;
  const resume = (agreedTo: string | null): unknown =>
    attempt(isForReset ? { type: 'arm', uid, awakeHours: null, agreedTo } : { type: 'resume-now', uid, agreedTo });
  if (bar !== null) return <Notes warnings={[bar]} />;
  return (
    <>
      {owed ? (
        <Confirmation of={owed} onAgree={resume} onCancel={forget} />
      ) : (
        <Button disabled={busy} onClick={(event) => event.detail > 1 || resume(null)}>
          <Icon name="resume" />
          {isForReset ? row.resumeAt : row.resumeNow}
        </Button>
      )}
      <Notes faults={[fault?.code === 'run-not-sent' ? null : fault, owed?.obstacle]} />
    </>
  );
}

function Going({ run: { uid, summary } }: { run: RunRow }): VNode {
  const { send, cause } = useIntent();
  return (
    <>
      <p class="row-armed">
        <Icon name="resume" />
        <span role="status">{words().say(summary)}</span>
        <button type="button" onClick={(event) => event.detail > 1 || send({ type: 'stop-run', uid })}>
          {words().autoResume.row.stop}
        </button>
      </p>
      <Notes faults={[cause]} />
    </>
  );
}

function Armed({ session, now, trigger, offers }: Props & { trigger: TriggerRow; offers: RowOffers }): VNode {
  const { canCancel, ended } = offers;
  const { send, cause } = useIntent();
  const { id, uid, nextRunAt, obstacle } = trigger;
  const isToldAlready = obstacle?.code === 'obstacle' && obstacle.obstacle === ended?.obstacle;
  return (
    <>
      <p class="row-armed">
        <Icon name={trigger.keepAwake ? 'moon' : 'resume'} />
        <span role="status">{words().say(describeArmed(trigger, limitResetOf(session), now))}</span>
        {canCancel && (
          <button type="button" onClick={(event) => event.detail > 1 || send({ type: 'cancel-resume', uid })}>
            {words().autoResume.cancel}
          </button>
        )}
      </p>
      <Notes
        faults={[cause, isToldAlready ? null : obstacle]}
        warnings={trigger.warnings.filter(({ code }) =>
          nextRunAt ? code !== 'lid-still-sleeps' : code === 'error-not-retried',
        )}
      />
      <Confirmation
        of={trigger}
        onAgree={(agreedTo) => send({ type: 'save-trigger', uid, id, choices: {}, agreedTo })}
      />
    </>
  );
}

/** Under a session: what auto-resume does for it, and the offer to resume it. */
export function RowResume({ session, now }: Props): VNode | null {
  const offers = rowOffersOf(useView().board, session, now);
  const { going, trigger, barred, ended, resumeAt, canResumeNow } = offers;
  const isOffered = resumeAt !== null || canResumeNow;
  if (!(going || trigger || barred || ended || isOffered)) return null;
  return (
    <div class="row-resume" onClickCapture={keepPlace}>
      {going && <Going run={going} />}
      {!going && trigger && <Armed session={session} trigger={trigger} offers={offers} now={now} />}
      <Notes
        faults={[ended?.failed ? ended.summary : null, barred?.status]}
        warnings={[ended?.failed ? null : ended?.summary]}
      />
      {isOffered && <Offer session={session} isForReset={resumeAt !== null} />}
    </div>
  );
}
