import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RunRow, TriggerRow } from '../../core/auto-resume/board.ts';
import { plainLine } from '../../core/text.ts';
import { Button, IconButton } from '../controls/buttons.tsx';
import { Switch } from '../controls/inputs.tsx';
import { Tags } from '../controls/tags.tsx';
import { takeFocus } from '../take-focus.ts';
import { useIntent } from '../use-intent.ts';
import { words } from '../words.ts';
import { Confirmation, Notes } from './notes.tsx';
import { SessionName } from './session-name.tsx';

const clock = (time: string): string => words().clock(Date.parse(time), Date.now());

function History({ runs }: { runs: RunRow[] }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  const { card } = words().autoResume;
  if (runs.length === 0) return null;
  return (
    <div class="trigger-history">
      <ul aria-label={card.history}>
        {(isOpen ? runs : runs.slice(0, 1)).map(({ id, startedAt, summary, detail, failed }) => (
          <li key={id} data-failed={failed}>
            <time dateTime={startedAt}>{clock(startedAt)}</time>
            <p>
              {words().say(summary)}
              {detail && <span class="soft"> ({detail})</span>}
            </p>
          </li>
        ))}
      </ul>
      {runs.length > 1 && (
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? card.showLess : card.showEarlier(runs.length - 1)}
        </button>
      )}
    </div>
  );
}

interface Props {
  trigger: TriggerRow;
  index: number;
  count: number;
  onEdit: () => void;
}

export function TriggerCard({ trigger, index, count, onEdit }: Props): VNode {
  const { id, uid, title, enabled, running, endsAt, next, account } = trigger;
  const { send, busy, cause } = useIntent();
  const { card } = words().autoResume;
  const [isDeleting, setDeleting] = useState(false);
  const move = (by: number): unknown => send({ type: 'move-trigger', id, index: index + by });
  return (
    <li class="trigger" aria-label={title} aria-busy={busy}>
      <div class="trigger-head">
        <SessionName of={trigger}>
          <span class="clip">{words().say(trigger.schedule)}</span>
          <Tags of={{ account, host: null }} />
        </SessionName>
        <Switch
          label={card.enabled}
          value={enabled}
          onChange={(on) => send({ type: 'enable-trigger', id, enabled: on })}
        />
      </div>
      <div class="trigger-body">
        <p class="trigger-message clip" title={trigger.message}>
          {plainLine(trigger.message)}
        </p>
        <p class="trigger-status" data-enabled={enabled}>
          <strong>{words().say(trigger.status)}</strong>
          {enabled && endsAt && next.kind !== 'no-run' && ` · ${card.onUntil(Date.parse(endsAt), Date.now())}`}
          {trigger.withoutApprovals && ` · ${card.withoutApprovals}`}
        </p>
        <Notes
          faults={[cause, enabled && next.kind !== 'no-run' ? trigger.obstacle : null]}
          warnings={enabled ? trigger.warnings : []}
        />
        <Confirmation
          of={trigger}
          onAgree={(agreedTo) => send({ type: 'save-trigger', uid, id, choices: {}, agreedTo })}
        />
        <History runs={trigger.history} />
        {isDeleting ? (
          <div key="deleting" class="trigger-actions">
            <p role="alert">{running ? card.askDeleteRunning : card.askDelete}</p>
            <Button data-kind="danger" onClick={() => send({ type: 'remove-trigger', id })}>
              {card.delete}
            </Button>
            <Button ref={takeFocus} onClick={() => setDeleting(false)}>
              {card.keep}
            </Button>
          </div>
        ) : (
          <div class="trigger-actions">
            <Button
              onClick={(event) =>
                event.detail > 1 || send(running ? { type: 'stop-run', uid } : { type: 'run-trigger', id })
              }
            >
              {running ? card.stop : card.run}
            </Button>
            <Button onClick={onEdit}>{card.edit}</Button>
            <p />
            {count > 1 && <IconButton icon="up" label={card.moveUp} disabled={index === 0} onClick={() => move(-1)} />}
            {count > 1 && (
              <IconButton icon="down" label={card.moveDown} disabled={index === count - 1} onClick={() => move(1)} />
            )}
            <IconButton icon="trash" label={card.startDelete} onClick={() => setDeleting(true)} />
          </div>
        )}
      </div>
    </li>
  );
}
