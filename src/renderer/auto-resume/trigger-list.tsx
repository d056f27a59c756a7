import './triggers.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { TriggerRow } from '../../core/auto-resume/board.ts';
import { Button } from '../controls/buttons.tsx';
import { Card, Field } from '../controls/field.tsx';
import { useView } from '../view.ts';
import { words } from '../words.ts';
import { SessionPicker } from './session-picker.tsx';
import { TriggerCard } from './trigger-card.tsx';
import { TriggerEditor } from './trigger-editor.tsx';

type Step = 'list' | 'pick' | { draft: TriggerRow; isNew: boolean };

export default function TriggerList(): VNode {
  const triggers = useView().board?.triggers ?? [];
  const [step, setStep] = useState<Step>('list');
  const close = (): void => setStep('list');
  if (step === 'pick') return <SessionPicker onPick={(draft) => setStep({ draft, isNew: true })} onCancel={close} />;
  if (step !== 'list') return <TriggerEditor {...step} onClose={close} />;
  const { list } = words().autoResume;
  return (
    <>
      <Card note={triggers.length > 1 ? list.order : list.risk}>
        <Field label={list.title} hint={list.hint}>
          {() => <Button onClick={() => setStep('pick')}>{list.add}</Button>}
        </Field>
      </Card>
      {triggers.length > 0 && (
        <ul class="trigger-list" aria-label={list.title}>
          {triggers.map((trigger, index) => (
            <TriggerCard
              key={trigger.id}
              trigger={trigger}
              index={index}
              count={triggers.length}
              onEdit={() => setStep({ draft: trigger, isNew: false })}
            />
          ))}
        </ul>
      )}
    </>
  );
}
