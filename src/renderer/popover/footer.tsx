import type { VNode } from 'preact';
import { pausedUntil } from '../../core/alerts/mutes.ts';
import { IconButton } from '../controls/buttons.tsx';
import type { Act, Status } from '../controls/use-status.ts';
import { StatusLine } from '../list/status-line.tsx';
import { useView } from '../view.ts';
import { words } from '../words.ts';

interface FooterProps {
  now: number;
  status: Status | null;
  act: Act;
  isTonight: boolean;
  onTonight: () => void;
}

export function Footer({ now, status, act, isTonight, onTonight }: FooterProps): VNode {
  const { settings, snapshot, tray, providers } = useView();
  const { alerts, list, toolbar } = words().app;
  const pauseEnd = pausedUntil(settings.alerts, now);
  const isPaused = pauseEnd !== null;
  const said = status ?? (isPaused ? { text: alerts.pausedUntil(pauseEnd, now) } : null);
  const canResume = providers.some(
    ({ id, canResume }) => canResume && tray.indicators.some(({ provider }) => provider === id),
  );
  return (
    <div class="toolbar">
      <StatusLine status={said} act={act} />
      {!said && !isTonight && snapshot.sessions.length > 0 && (
        <p class="hints" aria-hidden="true">
          <kbd>↑</kbd>
          <kbd>↓</kbd>
          <kbd>↵</kbd>
          <span>{list.typeToFilter}</span>
        </p>
      )}
      {(canResume || isTonight) && (
        <IconButton icon="moon" label={toolbar.tonight} aria-expanded={isTonight} onClick={onTonight} />
      )}
      <IconButton icon="timeline" label={toolbar.today} onClick={() => act({ type: 'open-window', page: 'today' })} />
      <IconButton
        icon={isPaused ? 'bell-off' : 'bell'}
        label={isPaused ? toolbar.resume : toolbar.pause}
        onClick={() => act({ type: 'pause-alerts', paused: !isPaused })}
      />
      <IconButton
        icon="sliders"
        label={toolbar.settings}
        onClick={() => act({ type: 'open-window', page: 'settings' })}
      />
      <IconButton icon="power" label={toolbar.quit} onClick={() => act({ type: 'quit' })} />
    </div>
  );
}
