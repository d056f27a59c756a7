import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Button } from '../../controls/buttons.tsx';
import { Card, Field } from '../../controls/field.tsx';
import { TextInput } from '../../controls/inputs.tsx';
import { type Send, useIntent } from '../../use-intent.ts';
import { useView } from '../../view.ts';
import { words } from '../../words.ts';
import { ChoiceField, DurationField, SwitchField, set } from '../fields.tsx';
import type { Section } from '../section.ts';
import '../remote.css';

interface Outcome {
  /** The settings that it was tried with. It says nothing of any others. */
  tried: string;
  failure: string | null;
}

/** `isSaved` resolves with whether what was typed above is what is stored. */
function Test({ isSaved }: { isSaved: () => Promise<boolean> }): VNode {
  const say = words().settings.phone;
  const { send, busy } = useIntent();
  const destination = useRef('');
  destination.current = JSON.stringify(useView().settings.push);
  const [last, setLast] = useState<Outcome | null>(null);
  const outcome = !busy && last?.tried === destination.current ? last : null;
  async function test(): Promise<void> {
    const reply = (await isSaved()) ? await send({ type: 'test-push' }) : { ok: false, message: say.notSaved };
    if (reply) setLast({ tried: destination.current, failure: 'message' in reply ? reply.message : null });
  }
  return (
    <div class="field">
      <div class="field-text">
        <p>{say.tryIt}</p>
        <p class="soft" role="status">
          {busy ? say.sending : outcome ? !outcome.failure && say.sent : say.tryHint}
        </p>
        {outcome?.failure && <p role="alert">{outcome.failure}</p>}
      </div>
      <Button onClick={test}>{say.sendTest}</Button>
    </div>
  );
}

function Content(): VNode {
  const say = words().settings.phone;
  const { url, token, format } = useView().settings.push;
  const isNtfy = format === 'ntfy';
  // The click on the test button is often what leaves a field, and so what saves it.
  const saves = useRef(new Map<string, ReturnType<Send>>()).current;
  const [edits, setEdits] = useState(0);
  const save = (send: Send, key: string) => (typed: string) => saves.set(key, send(set(key, typed))).get(key);
  const isSaved = async (): Promise<boolean> =>
    (await Promise.all(saves.values())).every((reply) => reply?.ok !== false);
  return (
    <>
      <Card note={isNtfy ? say.ntfyNote : undefined}>
        <ChoiceField setting="push.format" label={say.sendTo} options={{ ntfy: 'ntfy', json: say.webhook }} />
        <Field label={say.address} hint={url ? null : say.noAddress}>
          {(send) => (
            <span class="wide-input" onInput={() => setEdits(edits + 1)}>
              <TextInput
                label={say.address}
                placeholder={isNtfy ? 'https://ntfy.sh/a-long-random-topic' : 'https://example.com/hook'}
                value={url}
                onChange={save(send, 'push.url')}
              />
            </span>
          )}
        </Field>
        <Field label={say.token}>
          {(send) => (
            <span class="wide-input" onInput={() => setEdits(edits + 1)}>
              <TextInput
                kind="secret"
                label={say.token}
                placeholder={say.tokenHint}
                value={token}
                onChange={save(send, 'push.token')}
              />
            </span>
          )}
        </Field>
        <Test key={edits} isSaved={isSaved} />
      </Card>
      <Card note={say.mutesApply}>
        <DurationField setting="push.awayAfterSeconds" label={say.awayAfter} hint={say.awayHint} unit="minutes" />
        <SwitchField setting="push.showDetail" label={say.showDetail} hint={say.detailHint} />
      </Card>
    </>
  );
}

export default { title: () => words().settings.phone.title, icon: 'phone', order: 50, Content } satisfies Section;
