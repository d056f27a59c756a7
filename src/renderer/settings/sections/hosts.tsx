import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { hostFrom, isNamed, withHost } from '../../../core/remote/host-list.ts';
import { describeLink } from '../../../core/remote/link.ts';
import type { Host } from '../../../core/settings/settings.ts';
import type { Link } from '../../../core/snapshot.ts';
import type { Intent } from '../../../ui/ipc/intents.ts';
import { Button, IconButton } from '../../controls/buttons.tsx';
import { TextInput } from '../../controls/inputs.tsx';
import { useView } from '../../view.ts';
import { SwitchField, set } from '../fields.tsx';
import { Card, Field, type Section } from '../layout.tsx';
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
    <Field lead={<Light link={link} />} label={host.name} hint={describeLink(link, snapshot)}>
      {(send) => (
        <>
          {link?.state === 'disconnected' && (
            <IconButton icon="retry" label={`Try ${host.name} again`} onClick={() => send({ type: 'reconnect' })} />
          )}
          <IconButton
            icon="close"
            label={`Remove ${host.name}`}
            onClick={() => send(save(settings.hosts.filter((other) => other !== host)))}
          />
          <TextInput
            label={`Command on ${host.name}`}
            placeholder="Command, if unusual"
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
    <Field label="Add a host" hint="What you would type after ssh.">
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
            aria-label="Host to add"
            placeholder="user@server"
            spellcheck={false}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
          <Button type="submit">Add</Button>
        </form>
      )}
    </Field>
  );
}

function Content(): VNode {
  const { snapshot, settings } = useView();
  return (
    <>
      <Card
        title="SSH"
        note="Each host needs agent-island, and a key that works with no prompt. Its triggers run there, in agent-island daemon."
      >
        {settings.hosts.map((host) => (
          <SshHost key={host.name} host={host} />
        ))}
        <AddHost />
      </Card>
      <Card title="WSL">
        <SwitchField
          setting="wsl"
          label="Follow running distributions"
          hint="On Windows. A stopped one is left alone."
        />
        {snapshot.links
          .filter((link) => link.kind === 'wsl')
          .map((link) => (
            <Field key={link.host} lead={<Light link={link} />} label={link.host} hint={describeLink(link, snapshot)} />
          ))}
      </Card>
    </>
  );
}

export default { title: 'Hosts', icon: 'server', order: 40, Content } satisfies Section;
