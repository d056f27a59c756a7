import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { TriggerRow } from '../../core/auto-resume/board.ts';
import { countFrom, hoursFrom } from '../../core/auto-resume/choices-typed.ts';
import type { Choices } from '../../core/auto-resume/trigger.ts';
import type { Message } from '../../core/messages/message.ts';
import { Button } from '../controls/buttons.tsx';
import { Card, Field } from '../controls/field.tsx';
import { Choice, Switch } from '../controls/inputs.tsx';
import { takeFocus } from '../take-focus.ts';
import { useIntent } from '../use-intent.ts';
import { words } from '../words.ts';
import { CommandText, Confirmation, Notes } from './notes.tsx';
import { SessionName } from './session-name.tsx';
import { useConsent } from './use-consent.ts';

/** The choices, with numbers as they are typed. */
interface Form extends Pick<TriggerRow, 'mode' | 'message' | 'onError' | 'keepAwake' | 'skipApprovals'> {
  hours: string;
  maxRuns: string;
  forHours: string;
}

const formOf = ({ mode, hours, message, maxRuns, forHours, onError, keepAwake, skipApprovals }: TriggerRow): Form => ({
  ...{ mode, message, onError, keepAwake, skipApprovals },
  hours: String(hours),
  maxRuns: String(maxRuns),
  forHours: String(forHours ?? ''),
});

const choicesOf = ({ hours, maxRuns, forHours, ...rest }: Form): Partial<Choices> => ({
  ...rest,
  ...(rest.mode === 'interval' && { hours: hoursFrom(hours) }),
  maxRuns: countFrom(maxRuns),
  forHours: forHours.trim() === '' ? null : hoursFrom(forHours),
});

/** What the form would do if it were saved, or why it cannot be. */
function usePreview(draft: TriggerRow, id: string | null, form: Form): [TriggerRow, Message | null] {
  const { send } = useIntent();
  const [preview, setPreview] = useState(draft);
  const [fault, setFault] = useState<Message | null>(null);
  const wanted = useRef('');
  useEffect(() => {
    const choices = choicesOf(form);
    wanted.current = JSON.stringify(choices);
    void send({ type: 'preview-trigger', uid: draft.uid, id, choices }).then((reply) => {
      if (!reply || wanted.current !== JSON.stringify(choices)) return;
      setFault(reply.ok ? null : reply.cause);
      if (reply.ok) setPreview(reply.result);
    });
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
  const [preview, fault] = usePreview(draft, id, form);
  const { attempt, owed, forget, fault: refusal } = useConsent();
  const { editor, cancel } = words().autoResume;
  const problem = fault ?? refusal;
  const [plain, asking] = isNew ? [editor.add, editor.addAsking] : [editor.save, editor.saveAsking];

  function change(changes: Partial<Form>): void {
    setForm((current) => ({ ...current, ...changes }));
    forget();
  }
  async function save(agreedTo: string | null): Promise<void> {
    if (await attempt({ type: 'save-trigger', uid: draft.uid, id, choices: choicesOf(form), agreedTo })) onClose();
  }
  const amount = (name: 'hours' | 'maxRuns' | 'forHours'): VNode => (
    <Field label={editor[name].label} hint={editor[name].hint}>
      {() => (
        <>
          <input
            class="text-input text-input-short"
            type="text"
            aria-label={editor[name].name}
            value={form[name]}
            onInput={(event) => change({ [name]: event.currentTarget.value })}
          />
          <span class="soft field-unit">{editor[name].unit}</span>
        </>
      )}
    </Field>
  );
  const toggle = (name: 'onError' | 'keepAwake' | 'skipApprovals'): VNode => (
    <Field label={editor[name].label} hint={editor[name].hint}>
      {() => <Switch label={editor[name].label} value={form[name]} onChange={(on) => change({ [name]: on })} />}
    </Field>
  );

  return (
    <>
      <Card>
        <div class="field">
          <SessionName of={preview}>
            <span class="clip">{words().say(preview.status)}</span>
          </SessionName>
        </div>
        <div class="field">
          <textarea
            ref={takeFocus}
            class="text-input editor-message"
            aria-label={editor.message}
            placeholder={editor.placeholder}
            value={form.message}
            onInput={(event) => change({ message: event.currentTarget.value })}
          />
        </div>
        <Field label={editor.when} hint={editor.modeHints[form.mode]}>
          {() => (
            <Choice
              label={editor.when}
              options={editor.modes}
              value={form.mode}
              onChange={(mode) => change({ mode: mode as Form['mode'] })}
            />
          )}
        </Field>
        {form.mode === 'interval' && amount('hours')}
        {form.mode !== 'on-error' && toggle('onError')}
        {amount('maxRuns')}
        {amount('forHours')}
        {toggle('keepAwake')}
        {toggle('skipApprovals')}
      </Card>
      <section class="editor-plan" aria-label={editor.plan}>
        <p class="soft">{words().say(preview.delivery)}</p>
        {preview.command && !owed && <CommandText text={preview.command} />}
      </section>
      <div class="editor-end">
        <Notes faults={[preview.obstacle]} warnings={preview.warnings} />
        {owed ? (
          <Confirmation of={owed} onAgree={save} onCancel={forget} />
        ) : (
          <div class="trigger-actions">
            <p role="alert">{problem && words().say(problem)}</p>
            <Button onClick={onClose}>{cancel}</Button>
            <Button data-kind="primary" disabled={fault !== null} onClick={() => save(null)}>
              {preview.confirmation ? asking : plain}
            </Button>
          </div>
        )}
      </div>
    </>
  );
}
