import './session-name.css';
import type { ComponentChildren, VNode } from 'preact';
import { PROVIDER_NAMES, projectOf } from '../../core/describe.ts';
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
    <span class="for-readers">{PROVIDER_NAMES[of.provider]}:</span>
    <strong class="clip" title={of.title}>
      {of.title}
    </strong>
    <span class="soft session-name-facts">
      {of.cwd && <span class="clip">{projectOf(of)}</span>}
      {children}
    </span>
  </span>
);
