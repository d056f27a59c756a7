import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RunRow, TriggerRow } from '../../core/auto-resume/board.ts';
import { plainLine, plural } from '../../core/text.ts';
import { formatClock } from '../../core/time.ts';
import { Button, IconButton } from '../controls/buttons.tsx';
import { Switch } from '../controls/inputs.tsx';
import { takeFocus } from '../take-focus.ts';
import { Confirmation, Notes } from './notes.tsx';
import { SessionName } from './session-name.tsx';
import { useRequest } from './use-request.ts';

const clock = (time: string): string => formatClock(Date.parse(time), Date.now());

function History({ runs }: { runs: RunRow[] }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  if (runs.length === 0) return null;
  return (
    <div class="trigger-history">
      <ul aria-label="History">
        {(isOpen ? runs : runs.slice(0, 1)).map(({ id, startedAt, summary, detail, failed }) => (
          <li key={id} data-failed={failed}>
            <time dateTime={startedAt}>{clock(startedAt)}</time>
            <p>
              {summary}
              {detail && <span class="soft"> ({detail})</span>}
            </p>
          </li>
        ))}
      </ul>
      {runs.length > 1 && (
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Show less' : `Show ${plural(runs.length - 1, 'earlier run')}`}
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
  const { id, uid, title, enabled, running, endsAt } = trigger;
  const { send, busy, refusal } = useRequest();
  const [isDeleting, setDeleting] = useState(false);
  const move = (by: number): unknown => send({ type: 'move-trigger', id, index: index + by });
  return (
    <li class="trigger" aria-label={title} aria-busy={busy}>
      <div class="trigger-head">
        <SessionName of={trigger}>
          <span class="clip">{trigger.schedule}</span>
        </SessionName>
        <Switch label="Enabled" value={enabled} onChange={(on) => send({ type: 'enable-trigger', id, enabled: on })} />
      </div>
      <div class="trigger-body">
        <p class="trigger-message clip" title={trigger.message}>
          {plainLine(trigger.message)}
        </p>
        <p class="trigger-status" data-enabled={enabled}>
          <strong>{trigger.status}</strong>
          {enabled && endsAt && ` · on until ${clock(endsAt)}`}
          {trigger.skipApprovals && ' · without approvals'}
        </p>
        <Notes faults={[refusal, enabled ? trigger.obstacle : null]} warnings={enabled ? trigger.warnings : []} />
        <Confirmation
          of={trigger}
          onAgree={(agreedTo) => send({ type: 'save-trigger', uid, id, choices: {}, agreedTo })}
        />
        <History runs={trigger.history} />
        {isDeleting ? (
          <div key="deleting" class="trigger-actions">
            <p role="alert">Delete it and its history?{running && ' Its run goes on.'}</p>
            <Button data-kind="danger" onClick={() => send({ type: 'remove-trigger', id })}>
              Delete
            </Button>
            <Button ref={takeFocus} onClick={() => setDeleting(false)}>
              Keep
            </Button>
          </div>
        ) : (
          <div class="trigger-actions">
            <Button
              onClick={(event) => event.detail > 1 || send({ type: running ? 'stop-trigger' : 'run-trigger', id })}
            >
              {running ? 'Stop the run' : 'Run now'}
            </Button>
            <Button onClick={onEdit}>Edit…</Button>
            <p />
            {count > 1 && <IconButton icon="up" label="Move up" disabled={index === 0} onClick={() => move(-1)} />}
            {count > 1 && (
              <IconButton icon="down" label="Move down" disabled={index === count - 1} onClick={() => move(1)} />
            )}
            <IconButton icon="trash" label="Delete…" onClick={() => setDeleting(true)} />
          </div>
        )}
      </div>
    </li>
  );
}
