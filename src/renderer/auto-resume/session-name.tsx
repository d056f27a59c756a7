import { placeText } from '../../core/alerts/place.ts';
import { words } from '../words.ts';
import './session-name.css';
import type { ComponentChildren, VNode } from 'preact';
import type { Session } from '../../core/snapshot.ts';
import { Mark } from '../controls/mark.tsx';

interface Props {
  of: Pick<Session, 'provider' | 'title' | 'cwd'>;
  /** Follows the project, on the second line. */
  children?: ComponentChildren;
}

export const SessionName = ({ of, children }: Props): VNode => (
  <span class="session-name">
    <Mark provider={of.provider} />
    <span class="for-readers">{words().providerName(of.provider)}:</span>
    <strong class="clip" title={of.title}>
      {of.title}
    </strong>
    <span class="soft session-name-facts">
      {of.cwd && <span class="clip">{placeText({ ...of, account: null, host: null })}</span>}
      {children}
    </span>
  </span>
);
