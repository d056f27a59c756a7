import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../controls/buttons.tsx';
import { Field } from './layout.tsx';

export function CommandField(): VNode {
  const [outcome, setOutcome] = useState<string | null>(null);
  return (
    <Field label="Command line" hint={outcome ?? 'Adds the agent-island command to your terminal.'}>
      {(send) => (
        <Button
          aria-label="Install the command"
          onClick={async () => {
            const reply = await send({ type: 'install-command' });
            setOutcome(reply.ok ? String(reply.result) : null);
          }}
        >
          Install
        </Button>
      )}
    </Field>
  );
}
