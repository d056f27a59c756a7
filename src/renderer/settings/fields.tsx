import { getProperty } from 'dot-prop';
import type { VNode } from 'preact';
import type { Intent, IntentOf, Sound } from '../../ui/ipc/intents.ts';
import { IconButton } from '../controls/buttons.tsx';
import { Choice, Switch, TextInput } from '../controls/inputs.tsx';
import { useView } from '../view.ts';
import { Field, type FieldText } from './layout.tsx';

/** A field bound to one setting, by its dotted key. */
interface Bound extends FieldText {
  setting: string;
}

export const set = (key: string, value: IntentOf<'set'>['value']): Intent => ({ type: 'set', key, value });

const useSetting = <Value,>(key: string): Value => getProperty(useView().settings, key) as Value;

export function SwitchField({ setting, preview, ...text }: Bound & { preview?: Sound }): VNode {
  const value = useSetting<boolean>(setting);
  return (
    <Field {...text}>
      {(send) => (
        <>
          {preview && (
            <IconButton
              icon="play"
              label={`Preview: ${text.label}`}
              onClick={() => send({ type: 'play-sound', sound: preview })}
            />
          )}
          <Switch label={text.label} value={value} onChange={(next) => send(set(setting, next))} />
        </>
      )}
    </Field>
  );
}

export function ChoiceField({ setting, options, ...text }: Bound & { options: Record<string, string> }): VNode {
  const value = useSetting<string>(setting);
  return (
    <Field {...text}>
      {(send) => (
        <Choice label={text.label} options={options} value={value} onChange={(next) => send(set(setting, next))} />
      )}
    </Field>
  );
}

/** What is no number goes as typed, for the store to refuse with its cause. */
export function numberFrom(typed: string): number | string {
  const amount = Number(typed.normalize('NFKC').replace(',', '.'));
  return typed.trim() !== '' && Number.isFinite(amount) ? amount : typed;
}

const SECONDS_IN = { seconds: 1, minutes: 60 };

/** For a setting that is stored in seconds. */
export function DurationField({ setting, unit, ...text }: Bound & { unit: keyof typeof SECONDS_IN }): VNode {
  const value = Number((useSetting<number>(setting) / SECONDS_IN[unit]).toFixed(2));
  const toSeconds = (typed: string): number | string => {
    const amount = numberFrom(typed);
    return typeof amount === 'number' ? Math.round(amount * SECONDS_IN[unit]) : typed;
  };
  return (
    <Field {...text}>
      {(send) => (
        <>
          <TextInput
            kind="short"
            label={`${text.label}, in ${unit}`}
            value={String(value)}
            onChange={(typed) => send(set(setting, toSeconds(typed)))}
          />
          <span class="soft field-unit">{unit}</span>
        </>
      )}
    </Field>
  );
}
