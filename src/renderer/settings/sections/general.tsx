import type { VNode } from 'preact';
import { CommandField } from '../command-field.tsx';
import { ChoiceField, SwitchField } from '../fields.tsx';
import { Card, type Section } from '../layout.tsx';
import { ShortcutField } from '../shortcut-field.tsx';

const Content = (): VNode => (
  <>
    <Card>
      <SwitchField setting="launchAtLogin" label="Launch at login" />
      <ShortcutField />
      <ChoiceField
        setting="island"
        label="Island"
        hint="A pill at the top of the screen. Automatic needs a notch and an active agent."
        options={{ auto: 'Automatic', on: 'Always', off: 'Off' }}
      />
      <CommandField />
    </Card>
    <Card title="Sounds" note="Nothing sounds while the screen is locked.">
      <SwitchField setting="sounds.stalled" label="Beep when a session stalls" preview="stalled" />
      <SwitchField setting="sounds.yourTurn" label="Chime when it is your turn" preview="yourTurn" />
    </Card>
  </>
);

export default { title: 'General', icon: 'sliders', order: 10, Content } satisfies Section;
