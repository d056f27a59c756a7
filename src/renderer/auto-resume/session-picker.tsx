import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { TriggerRow } from '../../core/auto-resume/board.ts';
import type { Session } from '../../core/snapshot.ts';
import { describeReason } from '../../ui/describe.ts';
import { Button } from '../controls/buttons.tsx';
import { Tags } from '../controls/tags.tsx';
import { takeFocus } from '../take-focus.ts';
import { useIntent } from '../use-intent.ts';
import { words } from '../words.ts';
import { Notes } from './notes.tsx';
import { SessionName } from './session-name.tsx';

const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

function matches({ provider, title, cwd, branch, account, id }: Session, query: string): boolean {
  const text = folded([words().providerName(provider), title, cwd, branch, account, id].join(' '));
  return folded(query)
    .split(/\s+/)
    .every((word) => text.includes(word));
}

interface Props {
  /** Gets a trigger for that session with the default choices, not yet saved. */
  onPick: (draft: TriggerRow) => void;
  onCancel: () => void;
}

export function SessionPicker({ onPick, onCancel }: Props): VNode {
  const [sessions, setSessions] = useState<Session[] | null>(null);
  const [query, setQuery] = useState('');
  const { send, cause } = useIntent();
  const { picker, cancel } = words().autoResume;
  useEffect(() => {
    void send({ type: 'list-trigger-sessions' }).then((reply) => reply?.ok && setSessions(reply.result));
  }, []);
  async function pick({ uid }: Session): Promise<void> {
    const reply = await send({ type: 'preview-trigger', uid, id: null, choices: { mode: 'after-reset' } });
    if (reply?.ok) onPick(reply.result);
  }
  const found = sessions?.filter((session) => matches(session, query));
  function handleKey(event: KeyboardEvent): void {
    const isComposing = event.isComposing || event.keyCode === 229;
    // A search field empties itself at Escape, even one that only drops an input method's candidate.
    if (isComposing && event.key === 'Escape') event.preventDefault();
    if (!isComposing && event.key === 'Enter' && found?.[0]) void pick(found[0]);
  }
  return (
    <section class="card picker">
      <h2>{picker.title}</h2>
      <div>
        <div class="field">
          <input
            ref={takeFocus}
            class="text-input"
            type="search"
            aria-label={picker.search}
            placeholder={picker.placeholder}
            onInput={(event) => event.isComposing || setQuery(event.currentTarget.value)}
            onCompositionEnd={(event) => setQuery(event.currentTarget.value)}
            onKeyDown={handleKey}
          />
          <Button onClick={onCancel}>{cancel}</Button>
        </div>
        <Notes faults={[cause]} />
        <ul class="picker-list" aria-label={picker.sessions}>
          {found?.map((session) => (
            <li key={session.uid}>
              <button type="button" onClick={() => pick(session)}>
                <SessionName of={session}>
                  <span class="clip">{describeReason(words(), session, Date.now())}</span>
                  <Tags of={session} />
                </SessionName>
              </button>
            </li>
          ))}
          {found?.length === 0 && <li class="soft picker-none">{query ? picker.noMatch : picker.none}</li>}
        </ul>
      </div>
      <p class="soft">{picker.older}</p>
    </section>
  );
}
