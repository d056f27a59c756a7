import type { VNode } from 'preact';
import type { Snapshot } from '../../core/snapshot.ts';
import { muteChoice } from '../../ui/row-actions.ts';
import { Button } from '../controls/buttons.tsx';
import { Card, Field } from '../controls/field.tsx';
import { Switch } from '../controls/inputs.tsx';
import { useShortPath, useView } from '../view.ts';
import { words } from '../words.ts';

/** An agent that is not installed needs no switch, unless it has been muted. */
const providersFound = ({ sources }: Snapshot, muted: string[]): string[] => [
  ...new Set(
    sources.filter(({ found, provider }) => found || muted.includes(provider)).map(({ provider }) => provider),
  ),
];

export function Mutes(): VNode {
  const { settings, snapshot } = useView();
  const shortPath = useShortPath();
  const titleOf = (uid: string): string =>
    snapshot.sessions.find((session) => session.uid === uid)?.title ?? words().settings.alerts.earlierSession;
  const providers = providersFound(snapshot, settings.alerts.mutedProviders).map((provider) =>
    muteChoice(settings, 'mutedProviders', provider, words().settings.alerts.mute(words().providerName(provider))),
  );
  const others = [
    ...settings.alerts.mutedFolders.map((folder) => muteChoice(settings, 'mutedFolders', folder, shortPath(folder))),
    ...settings.alerts.mutedSessions.map((uid) => muteChoice(settings, 'mutedSessions', uid, titleOf(uid))),
  ];
  return (
    <Card title={words().settings.alerts.muted} note={words().settings.alerts.mutedNote}>
      {providers.map(({ label, muted, toggle }) => (
        <Field key={label} label={label}>
          {(send) => <Switch label={label} value={muted} onChange={() => send(toggle)} />}
        </Field>
      ))}
      {others.map(({ label, toggle }) => (
        <Field key={JSON.stringify(toggle)} label={label}>
          {(send) => (
            <Button aria-label={words().settings.alerts.unmuteOne(label)} onClick={() => send(toggle)}>
              {words().settings.alerts.unmute}
            </Button>
          )}
        </Field>
      ))}
      <Field label={words().settings.alerts.muteFolder}>
        {(send) => <Button onClick={() => send({ type: 'mute-folder' })}>{words().settings.alerts.choose}</Button>}
      </Field>
    </Card>
  );
}
