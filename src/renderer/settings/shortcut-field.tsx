import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { acceleratorOf, describeAccelerator } from '../../ui/accelerator.ts';
import { Button, IconButton } from '../controls/buttons.tsx';
import { Field } from '../controls/field.tsx';
import { useView } from '../view.ts';
import { words } from '../words.ts';
import { set } from './fields.tsx';

export function ShortcutField(): VNode {
  const { settings, isMac } = useView();
  const [recording, setRecording] = useState(false);
  const current = describeAccelerator(settings.shortcut, isMac) || words().settings.general.recordShortcut;
  return (
    <Field label={words().settings.general.shortcut} hint={words().settings.general.shortcutHint}>
      {(send) => (
        <>
          {settings.shortcut && (
            <IconButton
              icon="close"
              label={words().settings.general.removeShortcut}
              onClick={() => send(set('shortcut', ''))}
            />
          )}
          <Button
            aria-pressed={recording}
            onClick={() => setRecording(!recording)}
            onBlur={() => setRecording(false)}
            onKeyDown={(event) => {
              const accelerator = acceleratorOf(event);
              if (!recording || event.isComposing || !(accelerator || event.key === 'Escape')) return;
              event.preventDefault();
              setRecording(false);
              if (accelerator) void send(set('shortcut', accelerator));
            }}
          >
            {recording ? words().settings.general.pressKeys : current}
          </Button>
        </>
      )}
    </Field>
  );
}
