import './notes.css';
import type { VNode } from 'preact';
import type { TriggerRow } from '../../core/auto-resume/board.ts';
import { visible } from '../../core/auto-resume/describe.ts';
import type { Message } from '../../core/messages/message.ts';
import { consentText } from '../../ui/auto-resume/consent-text.ts';
import { Button } from '../controls/buttons.tsx';
import { Icon } from '../controls/icon.tsx';
import { words } from '../words.ts';

type Note = Message | string | null | undefined;

interface NotesProps {
  /** What stops a run, or went wrong. */
  faults?: Note[];
  warnings?: Note[];
}

const said = (notes: Note[]): string[] =>
  notes.flatMap((note) => (!note ? [] : typeof note === 'string' ? note : words().say(note)));

export function Notes({ faults = [], warnings = [] }: NotesProps): VNode | null {
  const saidFaults = said(faults);
  const notes = [...new Set([...saidFaults, ...said(warnings)])];
  if (notes.length === 0) return null;
  return (
    <ul class="notes" aria-live="polite">
      {notes.map((note) => (
        <li key={note} data-fault={saidFaults.includes(note)}>
          <Icon name={saidFaults.includes(note) ? 'warning' : 'info'} />
          {words().autoResume.fullStop(note)}
        </li>
      ))}
    </ul>
  );
}

/** Lines break between words, since a flag that is cut after its dashes reads as another command. */
export const CommandText = ({ text }: { text: string }): VNode => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a long message scrolls, and keys must reach that
  <pre class="command-text" tabIndex={0}>
    {visible(text)
      .split(/(\s+)/)
      .map((part, index) => (index % 2 ? part : <span key={index}>{part}</span>))}
  </pre>
);

const reveal = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: 'nearest' });

interface ConfirmationProps {
  of: TriggerRow;
  onAgree: (agreedTo: string) => unknown;
  /** Given where a click brought the question up, and not where it simply stands. */
  onCancel?: () => void;
}

/** The risk in words, then the exact command and message. */
export function Confirmation({ of: { confirmation }, onAgree, onCancel }: ConfirmationProps): VNode | null {
  if (confirmation === null) return null;
  const { risk, exact } = consentText(words(), confirmation);
  const { consent, cancel } = words().autoResume;
  return (
    <fieldset class="confirmation" aria-label={consent.label} ref={onCancel ? reveal : undefined}>
      <p role="alert">{risk}</p>
      <CommandText text={exact} />
      <div>
        {onCancel && <Button onClick={onCancel}>{cancel}</Button>}
        {/* The second half of a double click may land here, and is no consent. */}
        <Button data-kind="danger" onClick={(event) => event.detail > 1 || onAgree(confirmation.digest)}>
          {consent.agree}
        </Button>
      </div>
    </fieldset>
  );
}
