import { projectOf } from '../../core/snapshot.ts';
import { words } from '../words.ts';
import './session-row.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isMuted } from '../../core/alerts/mutes.ts';
import { type Session, STATE_OF } from '../../core/snapshot.ts';
import { describeElapsed, describeReason } from '../../ui/describe.ts';
import { muteChoicesOf, rowActionsOf } from '../../ui/row-actions.ts';
import { RowResume } from '../auto-resume/row-resume.tsx';
import { Button, IconButton } from '../controls/buttons.tsx';
import { Icon } from '../controls/icon.tsx';
import { Mark } from '../controls/mark.tsx';
import { Tags } from '../controls/tags.tsx';
import { useView } from '../view.ts';
import type { Act } from './footer.tsx';

const Place = ({ session }: { session: Session }): VNode => (
  <span class="row-place">
    <span class="clip">{projectOf(session)}</span>
    {session.branch && (
      <span class="row-branch">
        <Icon name="branch" />
        <span class="clip">{session.branch}</span>
      </span>
    )}
    <Tags of={session} />
  </span>
);

export function SessionRow({ session, now, act }: { session: Session; now: number; act: Act }): VNode {
  const [muting, setMuting] = useState(false);
  const { settings } = useView();
  const muted = isMuted(session, settings.alerts);
  const active = session.needsYou || session.state === 'working';
  // News keeps its colour after it fades, and loses it once it is seen.
  const state = active ? STATE_OF[session.reason] : 'idle';
  return (
    <li class="row" data-state={state}>
      <button type="button" class="row-main" data-stop onClick={() => act({ type: 'jump', uid: session.uid })}>
        <Mark provider={session.provider} state={state} />
        <span class="for-readers">{words().providerName(session.provider)}:</span>
        <span class="row-title clip" title={session.title}>
          {session.title}
        </span>
        <span class="row-time">
          {muted && <Icon name="bell-off" />}
          {muted && <span class="for-readers">muted,</span>}
          {describeElapsed(words(), session, now)}
        </span>
        <span class="row-facts">
          <span class="row-reason">{describeReason(words(), session, now)}</span>
          <Place session={session} />
        </span>
        {active && session.detail && (
          <span class="row-detail clip" title={session.detail}>
            {session.detail}
          </span>
        )}
      </button>
      <div class="row-actions">
        <IconButton icon="bell-off" label="Mute…" aria-expanded={muting} onClick={() => setMuting(!muting)} />
        {rowActionsOf(session).map(({ label, icon, intent }) => (
          <IconButton key={label} icon={icon} label={label} onClick={() => act(intent)} />
        ))}
      </div>
      <RowResume session={session} now={now} />
      {muting && (
        <div class="row-mutes soft">
          Mute
          {muteChoicesOf(words(), session, settings).map(({ label, muted, toggle }) => (
            <Button key={label} aria-pressed={muted} onClick={() => act(toggle)}>
              {label}
            </Button>
          ))}
        </div>
      )}
    </li>
  );
}
