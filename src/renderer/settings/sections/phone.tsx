import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Reply } from '../../../ui/ipc/bridge.ts';
import { Button } from '../../controls/buttons.tsx';
import { TextInput } from '../../controls/inputs.tsx';
import { useView } from '../../view.ts';
import { ChoiceField, DurationField, SwitchField, set } from '../fields.tsx';
import { Card, Field, type Section } from '../layout.tsx';
import '../remote.css';

function Test({ saved }: { saved: () => Promise<unknown> }): VNode {
  const [reply, setReply] = useState<Reply | 'waiting' | null>(null);
  const send = async (): Promise<unknown> => {
    if (reply === 'waiting') return;
    setReply('waiting');
    await saved();
    setReply(await window.bridge.send({ type: 'test-push' }));
  };
  const failure = reply !== 'waiting' && reply?.ok === false ? reply.message : null;
  const progress = reply === null ? 'Sends one now, even in quiet hours.' : 'Sent. It should be on your phone now.';
  return (
    <div class="field">
      <div class="field-text">
        <p>Try it</p>
        <p class="soft" role="status">
          {reply === 'waiting' ? 'Sending…' : !failure && progress}
        </p>
        {failure && <p role="alert">{failure}</p>}
      </div>
      <Button onClick={send}>Send a test</Button>
    </div>
  );
}

function Content(): VNode {
  const { url, token, format } = useView().settings.push;
  const isNtfy = format === 'ntfy';
  // The click on the test button is often what leaves a field, and so what saves it.
  const saving = useRef<Promise<unknown>>(Promise.resolve());
  return (
    <>
      <Card
        note={
          isNtfy ? 'Subscribe to the same topic in the ntfy app. Anyone who knows its name can read it.' : undefined
        }
      >
        <ChoiceField setting="push.format" label="Send to" options={{ ntfy: 'ntfy', json: 'JSON webhook' }} />
        <Field label="Address" hint={url ? null : 'Off until you give one.'}>
          {(send) => (
            <span class="wide-input">
              <TextInput
                label="Address"
                placeholder={isNtfy ? 'https://ntfy.sh/a-long-random-topic' : 'https://example.com/hook'}
                value={url}
                onChange={(typed) => (saving.current = send(set('push.url', typed)))}
              />
            </span>
          )}
        </Field>
        <Field label="Token">
          {(send) => (
            <span class="wide-input">
              <TextInput
                kind="secret"
                label="Token"
                placeholder="Only if the server asks for one"
                value={token}
                onChange={(typed) => (saving.current = send(set('push.token', typed)))}
              />
            </span>
          )}
        </Field>
        <Test saved={() => saving.current} />
      </Card>
      <Card note="Mutes and quiet hours apply here too.">
        <DurationField
          setting="push.awayAfterSeconds"
          label="Push once I have been away for"
          hint="A locked screen counts at once."
          unit="minutes"
        />
        <SwitchField
          setting="push.showDetail"
          label="Send titles, commands and questions"
          hint="Otherwise only the agent, the project’s name and the reason."
        />
      </Card>
    </>
  );
}

export default { title: 'Phone', icon: 'phone', order: 50, Content } satisfies Section;
