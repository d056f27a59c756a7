import type { VNode } from 'preact';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../../../core/state/thresholds.ts';
import { Button } from '../../controls/buttons.tsx';
import { Card, Field } from '../../controls/field.tsx';
import { words } from '../../words.ts';
import { DurationField, set } from '../fields.tsx';
import { Prices } from '../prices.tsx';
import type { Section } from '../section.ts';

function Content(): VNode {
  const say = words().settings.advanced;
  return (
    <>
      <Card title={say.thresholdsTitle}>
        {Object.entries(say.thresholds).map(([name, text]) => (
          <DurationField
            key={name}
            setting={`thresholds.${name}`}
            {...text}
            unit={DEFAULT_THRESHOLDS[name as keyof Thresholds] < 60 ? 'seconds' : 'minutes'}
          />
        ))}
        <Field label={say.startOver}>
          {(send) => <Button onClick={() => send(set('thresholds', DEFAULT_THRESHOLDS))}>{say.restore}</Button>}
        </Field>
      </Card>
      <Prices />
    </>
  );
}

export default { title: () => words().settings.advanced.title, icon: 'dial', order: 90, Content } satisfies Section;
