import type { ComponentChildren, ComponentType, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Reply } from '../../ui/ipc/bridge.ts';
import type { Intent } from '../../ui/ipc/intents.ts';
import type { IconName } from '../controls/icon.tsx';

/** The default export of each file in `sections/`. */
export interface Section {
  title: string;
  icon: IconName;
  order: number;
  Content: ComponentType;
}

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
  /** The controls. If what they send is refused, the cause appears in this field. */
  children?: (send: (intent: Intent) => Promise<Reply>) => ComponentChildren;
}

export function Field({ label, hint, lead, children }: FieldProps): VNode {
  const [refusal, setRefusal] = useState<string | null>(null);
  const send = async (intent: Intent): Promise<Reply> => {
    const reply = await window.bridge.send(intent);
    // The store names the setting by its key, which this window does not show.
    setRefusal(reply.ok ? null : reply.message.replace(/^\S+ must /, 'This must '));
    return reply;
  };
  return (
    <div class="field">
      {lead}
      <div class="field-text">
        <p>{label}</p>
        {hint && <p class="soft">{hint}</p>}
        {refusal && <p role="alert">{refusal}</p>}
      </div>
      {children?.(send)}
    </div>
  );
}
