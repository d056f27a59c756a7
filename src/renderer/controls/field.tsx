import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Message } from '../../core/messages/message.ts';
import { type Send, useIntent } from '../use-intent.ts';
import { useView } from '../view.ts';
import { words } from '../words.ts';

interface CardProps {
  title?: string;
  note?: string;
  children: ComponentChildren;
}

export const Card = ({ title, note, children }: CardProps): VNode => (
  <section class="card">
    {title && <h2>{title}</h2>}
    <div>{children}</div>
    {note && <p class="soft">{note}</p>}
  </section>
);

export interface FieldText {
  label: string;
  hint?: string | null;
}

interface FieldProps extends FieldText {
  lead?: VNode;
  /** Words a refusal in the field's own terms. */
  explain?: (cause: Message) => string | null;
  /** The controls. If what they send is refused, the cause appears in this field. */
  children?: (send: Send) => ComponentChildren;
}

/** The store names a setting by its key, which this window does not show. */
const withoutKey = (cause: Message): Message => ({ ...cause, key: undefined }) as Message;

export function Field({ label, hint, lead, explain, children }: FieldProps): VNode {
  const { send, cause, clear } = useIntent();
  // A refusal goes once the user types again, or the settings change.
  useEffect(clear, [JSON.stringify(useView().settings)]);
  return (
    <div class="field" onInput={clear}>
      {lead}
      <div class="field-text">
        <p>{label}</p>
        {hint && <p class="soft">{hint}</p>}
        {cause && <p role="alert">{explain?.(cause) ?? words().say(withoutKey(cause))}</p>}
      </div>
      {children?.(send)}
    </div>
  );
}
