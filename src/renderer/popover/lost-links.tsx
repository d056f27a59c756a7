import './lost-links.css';
import type { VNode } from 'preact';
import { type Link, projectOf } from '../../core/snapshot.ts';
import { IconButton } from '../controls/buttons.tsx';
import { Icon } from '../controls/icon.tsx';
import { Mark } from '../controls/mark.tsx';
import type { Act } from '../controls/use-status.ts';
import { words } from '../words.ts';

const NAMED_SESSIONS = 3;

const LostLink = ({ link: { host, kind, message, lastSeen }, act }: { link: Link; act: Act }): VNode => (
  <section class="lost-link" aria-label={words().app.link.isDisconnected(host)}>
    <Icon name="server" />
    <h2>
      <span class="clip">{host}</span> <span>{words().app.link.disconnected}</span>
    </h2>
    {kind === 'ssh' && (
      <IconButton icon="retry" label={words().app.link.retry(host)} onClick={() => act({ type: 'reconnect' })} />
    )}
    <p class="soft">{message && words().say(message)}</p>
    {lastSeen.length > 0 && (
      <ul aria-label={words().app.link.outOfSight}>
        {lastSeen.slice(0, NAMED_SESSIONS).map((session) => (
          <li key={session.uid}>
            <Mark provider={session.provider} />
            <span class="for-readers">{words().providerName(session.provider)}</span>
            <span class="clip">{session.title}</span>
            <span class="clip soft">{projectOf(session)}</span>
          </li>
        ))}
        {lastSeen.length > NAMED_SESSIONS && (
          <li class="soft">{words().app.andMore(lastSeen.length - NAMED_SESSIONS)}</li>
        )}
      </ul>
    )}
  </section>
);

export const LostLinks = ({ links, act }: { links: Link[]; act: Act }): VNode => (
  <>
    {links.map((link) => (
      <LostLink key={`${link.kind} ${link.host}`} link={link} act={act} />
    ))}
  </>
);
