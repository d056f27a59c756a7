import './reply.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Session } from '../../core/snapshot.ts';
import { Button } from '../controls/buttons.tsx';
import { takeFocus } from '../take-focus.ts';
import { words } from '../words.ts';
import { Confirmation, Notes } from './notes.tsx';
import { useConsent } from './use-consent.ts';

/** What the user has typed for each session, which outlasts the popover's closing. */
const drafts = new Map<string, string>();

/** Starts a finished session's next turn. */
export function ReplyBox({ session: { uid, open }, onClose }: { session: Session; onClose: () => void }): VNode {
  const [message, setMessage] = useState(drafts.get(uid) ?? '');
  const { attempt, owed, forget, busy, fault } = useConsent();
  const { row, cancel } = words().autoResume;

  function close(): void {
    drafts.delete(uid);
    onClose();
  }
  async function send(agreedTo: string | null): Promise<void> {
    if (message.trim() !== '' && !busy && (await attempt({ type: 'send-message', uid, message, agreedTo }))) close();
  }
  function type(text: string): void {
    drafts.set(uid, text);
    setMessage(text);
    forget();
  }
  function handleKey(event: KeyboardEvent): void {
    // The list has its own uses for the arrows, Enter and letters.
    event.stopPropagation();
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === 'Escape') close();
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    void send(null);
  }

  return (
    <div class="reply-box" aria-busy={busy}>
      <textarea
        ref={takeFocus}
        class="text-input"
        aria-label={row.replyLabel}
        placeholder={row.replyLabel}
        value={message}
        readOnly={busy}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={handleKey}
      />
      <Notes faults={[fault]} />
      {owed ? (
        <Confirmation of={owed} onAgree={send} onCancel={forget} />
      ) : (
        <div>
          {/* An open session may take only one line. */}
          <small class="soft">{open === false && row.replyHint}</small>
          <Button onClick={close}>{cancel}</Button>
          <Button data-kind="primary" disabled={busy || message.trim() === ''} onClick={() => send(null)}>
            {row.send}
          </Button>
        </div>
      )}
    </div>
  );
}
