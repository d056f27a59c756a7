import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { SECOND } from '../../core/time.ts';
import type { Intent } from '../../ui/ipc/intents.ts';
import { describePause } from '../../ui/overview.ts';
import { IconButton } from '../controls/buttons.tsx';
import { useView } from '../view.ts';

export type Act = (intent: Intent) => Promise<void>;

const SHOW_FOR = 8 * SECOND;

/** Sends intents, and keeps for a while what the last one had to say: a failure, or a result that is text. */
export function useStatus(): [status: string | null, act: Act] {
  const [status, setStatus] = useState<{ text: string } | null>(null);
  useEffect(() => {
    const timer = status ? setTimeout(() => setStatus(null), SHOW_FOR) : undefined;
    return () => clearTimeout(timer);
  }, [status]);
  const act: Act = async (intent) => {
    const reply = await window.bridge.send(intent);
    const text = reply.ok ? reply.result : reply.message;
    setStatus(typeof text === 'string' ? { text } : null);
  };
  return [status?.text ?? null, act];
}

interface FooterProps {
  now: number;
  status: string | null;
  act: Act;
  isTonight: boolean;
  onTonight: () => void;
}

export function Footer({ now, status, act, isTonight, onTonight }: FooterProps): VNode {
  const { settings, snapshot } = useView();
  const pause = describePause(settings, now);
  const said = status ?? pause;
  return (
    <div class="toolbar">
      <p role="status">{said}</p>
      {!said && !isTonight && snapshot.sessions.length > 0 && (
        <p class="hints" aria-hidden="true">
          <kbd>↑</kbd>
          <kbd>↓</kbd>
          <span>Select</span>
          <kbd>↵</kbd>
          <span>Jump</span>
        </p>
      )}
      <IconButton icon="moon" label="Keep these going tonight" aria-expanded={isTonight} onClick={onTonight} />
      <IconButton icon="timeline" label="Today" onClick={() => act({ type: 'open-window', page: 'today' })} />
      <IconButton
        icon={pause ? 'bell-off' : 'bell'}
        label={pause ? 'Resume alerts' : 'Pause alerts for an hour'}
        onClick={() => act({ type: 'pause-alerts', paused: !pause })}
      />
      <IconButton icon="sliders" label="Settings" onClick={() => act({ type: 'open-window', page: 'settings' })} />
      <IconButton icon="power" label="Quit" onClick={() => act({ type: 'quit' })} />
    </div>
  );
}
