import './notes.css';
import type { VNode } from 'preact';
import type { TriggerRow } from '../../core/auto-resume/board.ts';
import { visible } from '../../core/auto-resume/words.ts';
import { Button } from '../controls/buttons.tsx';
import { Icon } from '../controls/icon.tsx';

interface NotesProps {
  /** What stops a run, or went wrong. */
  faults?: (string | null | undefined)[];
  warnings?: string[];
}

export function Notes({ faults = [], warnings = [] }: NotesProps): VNode | null {
  const notes = [...new Set([...faults, ...warnings])].filter((note) => typeof note === 'string');
  if (notes.length === 0) return null;
  return (
    <ul class="notes" aria-live="polite">
      {notes.map((note) => (
        <li key={note} data-fault={faults.includes(note)}>
          <Icon name={faults.includes(note) ? 'warning' : 'info'} />
          {note.replace(/\.?$/, '.')}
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
export function Confirmation({ of: { confirmation, command }, onAgree, onCancel }: ConfirmationProps): VNode | null {
  if (confirmation === null) return null;
  const commandAt = confirmation.indexOf(command);
  return (
    <fieldset class="confirmation" aria-label="Confirmation" ref={onCancel ? reveal : undefined}>
      <p role="alert">{confirmation.slice(0, commandAt)}</p>
      <CommandText text={confirmation.slice(commandAt)} />
      <div>
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
        {/* The second half of a double click may land here, and is no consent. */}
        <Button data-kind="danger" onClick={(event) => event.detail > 1 || onAgree(confirmation)}>
          Allow without approvals
        </Button>
      </div>
    </fieldset>
  );
}
