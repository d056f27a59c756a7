import './row-resume.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { TriggerRow } from '../../core/auto-resume/board.ts';
import { describeArmed, offeredReset, standingFailure, triggerOnRow, willFire } from '../../core/auto-resume/offers.ts';
import { LID_WARNING } from '../../core/auto-resume/words.ts';
import type { Session } from '../../core/snapshot.ts';
import { formatClock } from '../../core/time.ts';
import { Button } from '../controls/buttons.tsx';
import { Icon } from '../controls/icon.tsx';
import { useView } from '../view.ts';
import { Confirmation, Notes } from './notes.tsx';
import { useRequest } from './use-request.ts';

interface Props {
  session: Session;
  now: number;
}

/** Each button here gives way to another, so a key press hands the focus back to its row. */
function keepPlace({ detail, currentTarget }: MouseEvent): void {
  if (detail === 0) (currentTarget as HTMLElement).closest('.row')?.querySelector<HTMLElement>('[data-stop]')?.focus();
}

function Offer({ session: { uid }, reset, now }: Props & { reset: number }): VNode {
  const { send, refusal } = useRequest();
  const [owed, setOwed] = useState<TriggerRow | null>(null);
  async function arm(agreedTo: string | null): Promise<void> {
    const reply = await send({ type: 'arm', uid, awakeHours: null, agreedTo });
    if (reply?.ok) setOwed(reply.result as TriggerRow | null);
  }
  return (
    <div class="row-resume" onClickCapture={keepPlace}>
      {owed ? (
        <Confirmation of={owed} onAgree={arm} onCancel={() => setOwed(null)} />
      ) : (
        <Button onClick={() => arm(null)}>
          <Icon name="resume" />
          Resume at {formatClock(reset, now)}
        </Button>
      )}
      <Notes faults={[refusal, owed?.obstacle]} />
    </div>
  );
}

function Armed({ session: { uid, since }, trigger, now }: Props & { trigger: TriggerRow }): VNode {
  const { send, refusal } = useRequest();
  const ids = useView().board?.triggers.flatMap((each) => (each.uid === uid && each.enabled ? each.id : [])) ?? [];
  const { id, running, nextRunAt } = trigger;
  const waits = willFire(trigger) && !running;
  const failure = standingFailure(trigger, since);
  const obstacle = waits && !failure?.includes(trigger.obstacle ?? '') ? trigger.obstacle : null;
  return (
    <div class="row-resume" onClickCapture={keepPlace}>
      {(running || waits) && (
        <p class="row-armed">
          <Icon name={trigger.keepAwake ? 'moon' : 'resume'} />
          <span role="status">{describeArmed(trigger, now)}</span>
          <button
            type="button"
            onClick={(event) =>
              event.detail > 1 || send(running ? { type: 'stop-trigger', id } : { type: 'disarm', ids })
            }
          >
            {running ? 'Stop' : 'Cancel'}
          </button>
        </p>
      )}
      <Notes
        faults={[refusal, failure, obstacle]}
        warnings={
          waits && nextRunAt ? trigger.warnings.filter((note) => ![LID_WARNING, trigger.obstacle].includes(note)) : []
        }
      />
      {waits && (
        <Confirmation
          of={trigger}
          onAgree={(agreedTo) => send({ type: 'save-trigger', uid, id, choices: {}, agreedTo })}
        />
      )}
    </div>
  );
}

/** Under a session: the offer to resume it at its reset, or the trigger that it has. */
export function RowResume(props: Props): VNode | null {
  const trigger = triggerOnRow(useView().board, props.session);
  const reset = offeredReset(props.session, props.now);
  if (reset !== null && !(trigger && (trigger.running || willFire(trigger)))) return <Offer {...props} reset={reset} />;
  return trigger ? <Armed {...props} trigger={trigger} /> : null;
}
