import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { TriggerRow } from '../../core/auto-resume/board.ts';
import type { Reply } from '../../ui/ipc/bridge.ts';
import { Button } from '../controls/buttons.tsx';
import { Choice, Switch } from '../controls/inputs.tsx';
import { numberFrom } from '../settings/fields.tsx';
import { Card, Field } from '../settings/layout.tsx';
import { takeFocus } from '../take-focus.ts';
import { CommandText, Confirmation, Notes } from './notes.tsx';
import { SessionName } from './session-name.tsx';
import { useRequest } from './use-request.ts';

const MODES = { 'after-reset': 'After a limit', 'every-reset': 'Every reset', interval: 'Interval' };
const MODE_HINTS: Record<string, string> = {
  'after-reset': 'If a limit stopped this session.',
  'every-reset': 'Limited or not.',
  interval: 'Missed runs become one.',
};

/** The choices, with numbers as they are typed. */
interface Form extends Pick<TriggerRow, 'message' | 'keepAwake' | 'skipApprovals'> {
  mode: string;
  hours: string;
  maxRuns: string;
  forHours: string;
}

const formOf = ({ mode, hours, message, maxRuns, forHours, keepAwake, skipApprovals }: TriggerRow): Form => ({
  ...{ mode, message, keepAwake, skipApprovals },
  hours: String(hours),
  maxRuns: String(maxRuns),
  forHours: String(forHours ?? ''),
});

const choicesOf = ({ hours, maxRuns, forHours, ...rest }: Form): Record<string, string | number | boolean | null> => ({
  ...rest,
  ...(rest.mode === 'interval' && { hours: numberFrom(hours) }),
  maxRuns: numberFrom(maxRuns),
  forHours: forHours.trim() === '' ? null : numberFrom(forHours),
});

/** What the form would do if it were saved, or why it cannot be. */
function usePreview(draft: TriggerRow, id: string | null, form: Form): [TriggerRow, string | null] {
  const [preview, setPreview] = useState(draft);
  const [fault, setFault] = useState<string | null>(null);
  useEffect(() => {
    let isCurrent = true;
    const show = (reply: Reply): void => {
      if (!isCurrent) return;
      setFault(reply.ok ? null : reply.message);
      if (reply.ok) setPreview(reply.result as TriggerRow);
    };
    void window.bridge.send({ type: 'preview-trigger', uid: draft.uid, id, choices: choicesOf(form) }).then(show);
    return () => {
      isCurrent = false;
    };
  }, [draft, id, form]);
  return [preview, fault];
}

interface Props {
  draft: TriggerRow;
  isNew: boolean;
  onClose: () => void;
}

export function TriggerEditor({ draft, isNew, onClose }: Props): VNode {
  const id = isNew ? null : draft.id;
  const [form, setForm] = useState(formOf(draft));
  const [owed, setOwed] = useState<TriggerRow | null>(null);
  const [preview, fault] = usePreview(draft, id, form);
  const { send, refusal } = useRequest();

  function change(changes: Partial<Form>): void {
    setForm((current) => ({ ...current, ...changes }));
    setOwed(null);
  }
  async function save(agreedTo: string | null): Promise<void> {
    const reply = await send({ type: 'save-trigger', uid: draft.uid, id, choices: choicesOf(form), agreedTo });
    if (reply?.ok) reply.result ? setOwed(reply.result as TriggerRow) : onClose();
  }
  const amount = (name: 'hours' | 'maxRuns' | 'forHours', label: string, unit: string, hint?: string): VNode => (
    <Field label={label} hint={hint}>
      {() => (
        <>
          <input
            class="text-input text-input-short"
            type="text"
            aria-label={`${label}, in ${unit}`}
            value={form[name]}
            onInput={(event) => change({ [name]: event.currentTarget.value })}
          />
          <span class="soft field-unit">{unit}</span>
        </>
      )}
    </Field>
  );
  const toggle = (name: 'keepAwake' | 'skipApprovals', label: string, hint?: string): VNode => (
    <Field label={label} hint={hint}>
      {() => <Switch label={label} value={form[name]} onChange={(on) => change({ [name]: on })} />}
    </Field>
  );

  return (
    <>
      <Card>
        <div class="field">
          <SessionName of={preview}>
            <span class="clip">{preview.status}</span>
          </SessionName>
        </div>
        <div class="field">
          <textarea
            ref={takeFocus}
            class="text-input editor-message"
            aria-label="Message"
            placeholder="The message to send"
            value={form.message}
            onInput={(event) => change({ message: event.currentTarget.value })}
          />
        </div>
        <Field label="Send it" hint={MODE_HINTS[form.mode]}>
          {() => <Choice label="Send it" options={MODES} value={form.mode} onChange={(mode) => change({ mode })} />}
        </Field>
        {form.mode === 'interval' && amount('hours', 'Every', 'hours')}
        {amount('maxRuns', 'Pause after', 'runs', 'With no prompt from you in between.')}
        {amount('forHours', 'Switch off after', 'hours', 'Leave it empty to stay on.')}
        {toggle('keepAwake', 'Keep the computer awake')}
        {toggle('skipApprovals', 'Run without approvals', 'Otherwise the session keeps its own permission mode.')}
      </Card>
      <section class="editor-plan" aria-label="What it will do">
        <p class="soft">{preview.delivery}</p>
        {preview.command && !owed && <CommandText text={preview.command} />}
      </section>
      <div class="editor-end">
        <Notes faults={[preview.obstacle]} warnings={preview.warnings} />
        {owed ? (
          <Confirmation of={owed} onAgree={save} onCancel={() => setOwed(null)} />
        ) : (
          <div class="trigger-actions">
            <p role="alert">{fault ?? refusal}</p>
            <Button onClick={onClose}>Cancel</Button>
            <Button data-kind="primary" disabled={fault !== null} onClick={() => save(null)}>
              {isNew ? 'Add trigger' : 'Save'}
              {preview.confirmation && '…'}
            </Button>
          </div>
        )}
      </div>
    </>
  );
}
