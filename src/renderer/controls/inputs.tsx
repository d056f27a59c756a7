import { asFields } from '../../core/json.ts';
import './controls.css';
import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';

interface InputProps<Value> {
  /** For screen readers. The visible label belongs to the field around it. */
  label: string;
  value: Value;
  onChange: (value: Value) => unknown;
}

export const Switch = ({ label, value, onChange }: InputProps<boolean>): VNode => (
  <button
    type="button"
    role="switch"
    class="switch"
    aria-label={label}
    aria-checked={value}
    onClick={() => onChange(!value)}
  />
);

export function Choice({ label, value, onChange, options }: InputProps<string> & { options: object }): VNode {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {Object.entries(options).map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </div>
  );
}

type TextProps = InputProps<string> & { kind?: 'text' | 'short' | 'time' | 'secret'; placeholder?: string };

/** Applies on Enter or on leaving. What is being typed is kept apart, so that a new view cannot wipe it, and stays if it is refused. */
export function TextInput({ label, value, onChange, kind = 'text', placeholder }: TextProps): VNode {
  const [draft, setDraft] = useState<string | null>(null);
  const apply = async (): Promise<void> => {
    if (draft !== null && asFields(await onChange(draft.trim())).ok !== false) setDraft(null);
  };
  return (
    <input
      class={`text-input text-input-${kind}`}
      {...(kind === 'secret' ? { type: 'password' } : { type: 'text' })}
      aria-label={label}
      placeholder={placeholder}
      value={draft ?? value}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={apply}
    />
  );
}
