import type { VNode } from 'preact';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../../../core/state/thresholds.ts';
import { Button } from '../../controls/buttons.tsx';
import { DurationField, set } from '../fields.tsx';
import { Card, Field, type Section } from '../layout.tsx';

const WORDS: Record<keyof Thresholds, [label: string, hint: string]> = {
  stallAfterSeconds: ['Stall after', 'A turn with no output for this long is stalled.'],
  commandAllowanceSeconds: ['Command allowance', 'A running command counts as activity for this long.'],
  stallCapSeconds: ['Stall cap', 'A stall fades this long after the last activity.'],
  needsYouCapSeconds: ['Needs-you cap', 'A finished turn fades after this long. Prompts never do.'],
  attentionWindowSeconds: ['Attention window', 'Older transcripts raise nothing.'],
  activeWindowSeconds: ['Active window', 'Writes this fresh mean that a session is working.'],
  pollSeconds: ['Poll', 'The safety net under file events.'],
};

const Content = (): VNode => (
  <Card title="Thresholds">
    {Object.entries(WORDS).map(([name, [label, hint]]) => (
      <DurationField
        key={name}
        setting={`thresholds.${name}`}
        label={label}
        hint={hint}
        unit={DEFAULT_THRESHOLDS[name as keyof Thresholds] < 60 ? 'seconds' : 'minutes'}
      />
    ))}
    <Field label="Start over">
      {(send) => <Button onClick={() => send(set('thresholds', DEFAULT_THRESHOLDS))}>Restore defaults</Button>}
    </Field>
  </Card>
);

export default { title: 'Advanced', icon: 'dial', order: 90, Content } satisfies Section;
