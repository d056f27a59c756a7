import './row-resume.css';
import type { VNode } from 'preact';
import { describeAwake } from '../../core/auto-resume/offers.ts';
import { Icon } from '../controls/icon.tsx';
import type { Act } from '../popover/footer.tsx';
import { useView } from '../view.ts';

/** Says so for as long as the app keeps the computer from sleeping. */
export function Awake({ now, act }: { now: number; act: Act }): VNode | null {
  const { board } = useView();
  if (!board?.keepAwake) return null;
  const keepers = board.triggers.filter(({ keepAwake, enabled }) => keepAwake && enabled);
  return (
    <p class="awake">
      <Icon name="moon" />
      <span>
        {describeAwake(keepers, now)}
        <small>Closing the lid still puts the computer to sleep.</small>
      </span>
      {keepers.length > 0 && (
        <button type="button" onClick={() => act({ type: 'disarm', ids: keepers.map(({ id }) => id) })}>
          Cancel all
        </button>
      )}
    </p>
  );
}
