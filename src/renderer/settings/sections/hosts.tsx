import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { hostFrom, isNamed, withHost } from '../../../core/remote/host-list.ts';
import type { Host } from '../../../core/settings/settings.ts';
import type { Link } from '../../../core/snapshot.ts';
import type { Intent } from '../../../ui/ipc/intents.ts';
import { describeLink } from '../../../ui/remote/describe-link.ts';
import { Button, IconButton } from '../../controls/buttons.tsx';
import { Card, Field } from '../../controls/field.tsx';
import { TextInput } from '../../controls/inputs.tsx';
import { useView } from '../../view.ts';
import { words } from '../../words.ts';
import { SwitchField, set } from '../fields.tsx';
import type { Section } from '../section.ts';
import '../remote.css';

const save = (hosts: Host[]): Intent =>
  set(
    'hosts',
    hosts.map((host) => ({ ...host })),
  );

const Light = ({ link }: { link: Link | undefined }): VNode => <span class="link-light" data-link={link?.state} />;

function SshHost({ host }: { host: Host }): VNode {
  const { snapshot, settings } = useView();
  const link = snapshot.links.find((each) => each.kind === 'ssh' && each.host === host.name);
  const withCommand = (command: string): Host[] =>
    settings.hosts.map((other) => (other === host ? hostFrom(host.name, command) : other));
  return (
    <Field lead={<Light link={link} />} label={host.name} hint={describeLink(words(), link, snapshot)}>
      {(send) => (
        <>
          {link?.state === 'disconnected' && (
            <IconButton
              icon="retry"
              label={words().settings.hosts.tryAgain(host.name)}
              onClick={() => send({ type: 'reconnect' })}
            />
          )}
          <IconButton
            icon="close"
            label={words().settings.remove(host.name)}
            onClick={() => send(save(settings.hosts.filter((other) => other !== host)))}
          />
          <TextInput
            label={words().settings.hosts.commandOn(host.name)}
            placeholder={words().settings.hosts.commandHint}
            value={host.command === hostFrom(host.name).command ? '' : host.command}
            onChange={(command) => send(save(withCommand(command)))}
          />
        </>
      )}
    </Field>
  );
}

function AddHost(): VNode {
  const { hosts } = useView().settings;
  const [name, setName] = useState('');
  // A name that is refused stays, to be mended.
  useLayoutEffect(() => setName(''), [hosts.length]);
  return (
    <Field label={words().settings.hosts.add} hint={words().settings.hosts.addHint}>
      {(send) => (
        <form
          class="add-host"
          onSubmit={async (event) => {
            event.preventDefault();
            if (hosts.some((host) => isNamed(host, name))) setName('');
            else if (name.trim()) await send(save(withHost(hosts, hostFrom(name))));
          }}
        >
          <input
            class="text-input"
            aria-label={words().settings.hosts.hostToAdd}
            placeholder="user@server"
            spellcheck={false}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
          <Button type="submit">{words().settings.add}</Button>
        </form>
      )}
    </Field>
  );
}

function Content(): VNode {
  const { snapshot, settings } = useView();
  return (
    <>
      <Card title="SSH" note={words().settings.hosts.sshNote}>
        {settings.hosts.map((host) => (
          <SshHost key={host.name} host={host} />
        ))}
        <AddHost />
      </Card>
      <Card title="WSL">
        <SwitchField setting="wsl" label={words().settings.hosts.followWsl} hint={words().settings.hosts.wslHint} />
        {snapshot.links
          .filter((link) => link.kind === 'wsl')
          .map((link) => (
            <Field
              key={link.host}
              lead={<Light link={link} />}
              label={link.host}
              hint={describeLink(words(), link, snapshot)}
            />
          ))}
      </Card>
    </>
  );
}

export default { title: () => words().settings.hosts.title, icon: 'server', order: 40, Content } satisfies Section;
