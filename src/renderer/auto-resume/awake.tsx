import './row-resume.css';
import type { VNode } from 'preact';
import { describeAwake } from '../../core/auto-resume/offers.ts';
import { Icon } from '../controls/icon.tsx';
import type { Act } from '../controls/use-status.ts';
import { useView } from '../view.ts';
import { words } from '../words.ts';

/** Says so for as long as the app keeps the computer from sleeping. */
export function Awake({ now, act }: { now: number; act: Act }): VNode | null {
  const { board } = useView();
  if (!board?.keepAwake) return null;
  const keepers = board.triggers.filter(({ keepAwake, next }) => keepAwake && next.kind !== 'off');
  return (
    <p class="awake">
      <Icon name="moon" />
      <span>
        {words().say(describeAwake(keepers, now))}
        <small>{words().autoResume.awake.lid}</small>
      </span>
      {keepers.length > 0 && (
        <button type="button" onClick={() => act({ type: 'cancel-night' })}>
          {words().autoResume.awake.cancelAll}
        </button>
      )}
    </p>
  );
}
