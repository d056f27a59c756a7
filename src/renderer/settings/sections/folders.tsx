import type { VNode } from 'preact';
import type { Home } from '../../../core/settings/settings.ts';
import type { ProviderId, Source } from '../../../core/snapshot.ts';
import type { Intent } from '../../../ui/ipc/intents.ts';
import { Button, IconButton } from '../../controls/buttons.tsx';
import { Card, Field } from '../../controls/field.tsx';
import { TextInput } from '../../controls/inputs.tsx';
import { Mark } from '../../controls/mark.tsx';
import { useShortPath, useView } from '../../view.ts';
import { words } from '../../words.ts';
import { set } from '../fields.tsx';
import type { Section } from '../section.ts';

function Folders({ provider }: { provider: ProviderId }): VNode {
  const { snapshot, settings } = useView();
  const shortPath = useShortPath();
  const sources = snapshot.sources.filter((source) => source.provider === provider && source.host === null);
  const added = settings.homes.filter((home) => home.provider === provider);
  // By short path, since a folder added through the command may be written with a `~`.
  const sourceAt = (path: string): (typeof sources)[number] | undefined =>
    sources.find((source) => shortPath(source.root) === shortPath(path));
  const found = sources
    .filter((source) => !added.some((home) => sourceAt(home.path) === source))
    .map((source): Home => ({ provider, path: source.root, label: source.account ?? '' }));
  const save = (homes: Home[]): Intent =>
    set(
      'homes',
      homes.map((home) => ({ ...home })),
    );
  const relabel = (home: Home, label: string): Intent =>
    save(
      added.includes(home)
        ? settings.homes.map((other) => (other === home ? { ...home, label } : other))
        : [...settings.homes, { ...home, label }],
    );
  function hintOf(path: string): string {
    const { folders } = words().settings;
    const isAnother = ({ root, host, provider: its }: Source): boolean =>
      its !== provider && host === null && shortPath(root) === shortPath(path);
    const other = added.some((home) => home.path === path) ? snapshot.sources.find(isAnother) : undefined;
    if (other) return words().say({ code: 'folder-of-another-agent', provider: other.provider });
    return sourceAt(path)?.found === false ? folders.notThere : folders.watching;
  }
  const homes = [...found, ...added].sort((a, b) => a.path.localeCompare(b.path));
  return (
    <Card title={words().providerName(provider)}>
      {homes.map((home) => (
        <Field
          key={home.path}
          lead={<Mark provider={provider} />}
          label={shortPath(home.path)}
          hint={hintOf(home.path)}
        >
          {(send) => (
            <>
              {added.includes(home) && (
                <IconButton
                  icon="close"
                  label={words().settings.remove(shortPath(home.path))}
                  onClick={() => send(save(settings.homes.filter((other) => other !== home)))}
                />
              )}
              <TextInput
                label={words().settings.folders.labelFor(shortPath(home.path))}
                placeholder={words().settings.folders.labelHint}
                value={home.label}
                onChange={(label) => send(relabel(home, label))}
              />
            </>
          )}
        </Field>
      ))}
      <Field label={words().settings.folders.anotherAccount} hint={words().settings.folders.accountHint}>
        {(send) => (
          <Button
            aria-label={words().settings.folders.addFor(words().providerName(provider))}
            onClick={() => send({ type: 'add-home', provider })}
          >
            {words().settings.folders.add}
          </Button>
        )}
      </Field>
    </Card>
  );
}

const Content = (): VNode => (
  <>
    {useView().providers.map(({ id: provider }) => (
      <Folders key={provider} provider={provider} />
    ))}
  </>
);

export default { title: () => words().settings.folders.title, icon: 'folder', order: 30, Content } satisfies Section;
