import { getProperty } from 'dot-prop';
import type { VNode } from 'preact';
import type { Message } from '../../core/messages/message.ts';
import { MINUTE, SECOND } from '../../core/time.ts';
import { parseDuration } from '../../core/typed.ts';
import type { Intent, IntentOf, Sound } from '../../ui/ipc/intents.ts';
import { IconButton } from '../controls/buttons.tsx';
import { Field, type FieldText } from '../controls/field.tsx';
import { Choice, Switch, TextInput } from '../controls/inputs.tsx';
import { useView } from '../view.ts';
import { words } from '../words.ts';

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
              label={words().settings.preview(text.label)}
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

const UNITS = { seconds: SECOND, minutes: MINUTE };

/** For a setting that is stored in seconds. It takes a number in its own unit, or a duration such as `2h`. */
export function DurationField({ setting, unit, ...text }: Bound & { unit: keyof typeof UNITS }): VNode {
  const say = words().settings.units[unit];
  const inUnit = (seconds: number): number => Number(((seconds * SECOND) / UNITS[unit]).toFixed(2));
  const value = inUnit(useSetting<number>(setting));
  // What cannot be read goes as null, for the store to refuse with the range that it takes.
  const toSeconds = (typed: string): number | null => {
    const duration = parseDuration(typed, UNITS[unit]);
    return duration === null ? null : Math.round(duration / SECOND);
  };
  const explain = (cause: Message): string | null =>
    cause.code === 'must-be-seconds' ? say.range(inUnit(cause.least), inUnit(cause.most)) : null;
  return (
    <Field {...text} explain={explain}>
      {(send) => (
        <>
          <TextInput
            kind="short"
            label={say.field(text.label)}
            value={String(value)}
            onChange={(typed) => send(set(setting, toSeconds(typed)))}
          />
          <span class="soft field-unit">{say.name}</span>
        </>
      )}
    </Field>
  );
}
