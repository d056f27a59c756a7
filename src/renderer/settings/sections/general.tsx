import type { VNode } from 'preact';
import { LANGUAGES } from '../../../core/settings/languages.ts';
import { Card } from '../../controls/field.tsx';
import { words } from '../../words.ts';
import { CommandField } from '../command-field.tsx';
import { ChoiceField, SwitchField } from '../fields.tsx';
import type { Section } from '../section.ts';
import { ShortcutField } from '../shortcut-field.tsx';

/** Each in its own words, so that it can be found from any other. */
function ownName(code: string): string {
  const { language, script, region } = new Intl.Locale(code).maximize();
  const isSpelledTwoWays = code.includes('-') && region;
  return (
    new Intl.DisplayNames(code, { type: 'language' }).of(isSpelledTwoWays ? `${language}-${script}` : code) ?? code
  );
}

function Content(): VNode {
  const say = words().settings.general;
  const languages = Object.fromEntries(LANGUAGES.map((code) => [code, ownName(code)]));
  return (
    <>
      <Card>
        <ChoiceField setting="language" label={say.language} options={{ auto: say.automatic, ...languages }} />
        <SwitchField setting="launchAtLogin" label={say.launchAtLogin} />
        <ShortcutField />
        <ChoiceField
          setting="island"
          label={say.island}
          hint={say.islandHint}
          options={{ auto: say.automatic, on: say.always, off: say.off }}
        />
        <CommandField />
      </Card>
      <Card title={say.sounds} note={say.soundsNote}>
        <SwitchField setting="sounds.stalled" label={say.beep} preview="stalled" />
        <SwitchField setting="sounds.yourTurn" label={say.chime} preview="yourTurn" />
      </Card>
    </>
  );
}

export default { title: () => words().settings.general.title, icon: 'sliders', order: 10, Content } satisfies Section;
