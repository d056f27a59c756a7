import type { VNode } from 'preact';
import type { Act, Status } from '../controls/use-status.ts';
import { words } from '../words.ts';

export function StatusLine({ status, act }: { status: Status | null; act: Act }): VNode {
  const undo = status?.undo;
  return (
    <p class="status-line">
      <span role="status">{status?.text}</span>
      {undo && (
        <button type="button" class="link-button" data-undo onClick={() => act(undo)}>
          {words().app.list.undo}
        </button>
      )}
    </p>
  );
}
