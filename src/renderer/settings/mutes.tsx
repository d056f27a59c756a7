import type { VNode } from 'preact';
import { muteChoice } from '../../ui/row-actions.ts';
import { Button } from '../controls/buttons.tsx';
import { Switch } from '../controls/inputs.tsx';
import { useShortPath, useView } from '../view.ts';
import { words } from '../words.ts';
import { Card, Field } from './layout.tsx';

export function Mutes(): VNode {
  const { settings, snapshot } = useView();
  const shortPath = useShortPath();
  const titleOf = (uid: string): string =>
    snapshot.sessions.find((session) => session.uid === uid)?.title ?? 'An earlier session';
  const providers = useView().providers.map(({ id: provider }) =>
    muteChoice(settings, 'mutedProviders', provider, `Mute ${words().providerName(provider)}`),
  );
  const others = [
    ...settings.alerts.mutedFolders.map((folder) => muteChoice(settings, 'mutedFolders', folder, shortPath(folder))),
    ...settings.alerts.mutedSessions.map((uid) => muteChoice(settings, 'mutedSessions', uid, titleOf(uid))),
  ];
  return (
    <Card title="Muted" note="A muted session still shows in the popover and the icon. Mute one from its row.">
      {providers.map(({ label, muted, toggle }) => (
        <Field key={label} label={label}>
          {(send) => <Switch label={label} value={muted} onChange={() => send(toggle)} />}
        </Field>
      ))}
      {others.map(({ label, toggle }) => (
        <Field key={JSON.stringify(toggle)} label={label}>
          {(send) => (
            <Button aria-label={`Unmute ${label}`} onClick={() => send(toggle)}>
              Unmute
            </Button>
          )}
        </Field>
      ))}
      <Field label="Mute a folder">
        {(send) => <Button onClick={() => send({ type: 'mute-folder' })}>Choose…</Button>}
      </Field>
    </Card>
  );
}
