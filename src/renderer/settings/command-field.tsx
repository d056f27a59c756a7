import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../controls/buttons.tsx';
import { Field } from '../controls/field.tsx';
import { words } from '../words.ts';

export function CommandField(): VNode {
  const [outcome, setOutcome] = useState<string | null>(null);
  return (
    <Field label={words().settings.general.command} hint={outcome ?? words().settings.general.commandHint}>
      {(send) => (
        <Button
          aria-label={words().settings.general.installCommand}
          onClick={async () => {
            const reply = await send({ type: 'install-command' });
            setOutcome(reply?.ok ? reply.result : null);
          }}
        >
          {words().settings.general.install}
        </Button>
      )}
    </Field>
  );
}
