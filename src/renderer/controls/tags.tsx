import './controls.css';
import type { VNode } from 'preact';
import type { Source } from '../../core/snapshot.ts';

/** Whose account and which machine, where that is not the obvious one. */
export const Tags = ({ of: { account, host } }: { of: Pick<Source, 'account' | 'host'> }): VNode => (
  <>
    {account && <span class="tag clip">{account}</span>}
    {host && <span class="tag clip">@{host}</span>}
  </>
);
