import { projectOf } from '../../core/snapshot.ts';
import { words } from '../words.ts';
import './lost-links.css';
import type { VNode } from 'preact';
import { lostLinks } from '../../core/remote/link.ts';
import type { Link } from '../../core/snapshot.ts';
import { IconButton } from '../controls/buttons.tsx';
import { Icon } from '../controls/icon.tsx';
import { Mark } from '../controls/mark.tsx';
import { useView } from '../view.ts';
import type { Act } from './footer.tsx';

const NAMED_SESSIONS = 3;

const LostLink = ({ link: { host, kind, message, lastSeen }, act }: { link: Link; act: Act }): VNode => (
  <section class="lost-link" aria-label={`${host} is disconnected`}>
    <Icon name="server" />
    <h2>
      <span class="clip">{host}</span> <span>Disconnected</span>
    </h2>
    {kind === 'ssh' && (
      <IconButton icon="retry" label={`Try ${host} again`} onClick={() => act({ type: 'reconnect' })} />
    )}
    <p class="soft">{words().say(message ?? '')}</p>
    {lastSeen.length > 0 && (
      <ul aria-label="Out of sight">
        {lastSeen.slice(0, NAMED_SESSIONS).map((session) => (
          <li key={session.uid}>
            <Mark provider={session.provider} />
            <span class="for-readers">{words().providerName(session.provider)}:</span>
            <span class="clip">{session.title}</span>
            <span class="clip soft">{projectOf(session)}</span>
          </li>
        ))}
        {lastSeen.length > NAMED_SESSIONS && <li class="soft">and {lastSeen.length - NAMED_SESSIONS} more</li>}
      </ul>
    )}
  </section>
);

export const LostLinks = ({ act }: { act: Act }): VNode => (
  <>
    {lostLinks(useView().snapshot).map((link) => (
      <LostLink key={`${link.kind} ${link.host}`} link={link} act={act} />
    ))}
  </>
);
