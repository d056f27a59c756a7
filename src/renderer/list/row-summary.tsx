import type { VNode } from 'preact';
import { placeOf, placeText } from '../../core/alerts/place.ts';
import type { Session } from '../../core/snapshot.ts';
import { gistOf, isActive, NEARLY_FULL_PERCENT, rowLookOf } from '../../ui/rows/row-text.ts';
import { Icon } from '../controls/icon.tsx';
import { Mark } from '../controls/mark.tsx';
import { Tags } from '../controls/tags.tsx';
import { words } from '../words.ts';

function Place({ session }: { session: Session }): VNode {
  const { project, checkout } = placeOf(session);
  return (
    <span class="row-place" title={placeText(session)}>
      <span class="clip">{project}</span>
      {checkout && (
        <span class="row-branch">
          <Icon name="branch" />
          <span class="clip">{checkout}</span>
        </span>
      )}
      <Tags of={session} />
    </span>
  );
}

function Progress({ session: { todos, contextPercent, state } }: { session: Session }): VNode {
  const { row } = words().app;
  return (
    <>
      {(contextPercent ?? 0) >= NEARLY_FULL_PERCENT && (
        <span class="row-context">{row.context(contextPercent ?? 0)}</span>
      )}
      {todos && todos.total > 0 && state === 'working' && (
        <span class="row-todos" title={row.todosInFull(todos.done, todos.total)}>
          <progress max={todos.total} value={todos.done} aria-label={row.todosInFull(todos.done, todos.total)} />
          {row.todos(todos.done, todos.total)}
        </span>
      )}
    </>
  );
}

interface Props {
  session: Session;
  title: string;
  reason: string;
  time: string;
  /** What goes on beside the turn, or after it. */
  background: string | null;
  isMuted: boolean;
  /** The open row shows all of it. */
  hidesGist: boolean;
}

/** The lines of a closed row. */
export function RowSummary({ session, title, reason, time, background, isMuted, hidesGist }: Props): VNode {
  const gist = isActive(session) && !hidesGist ? gistOf(words(), session) : null;
  return (
    <>
      <Mark provider={session.provider} {...rowLookOf(session)} />
      <span class="for-readers">{words().providerName(session.provider)}</span>
      <span class="row-title clip" title={title}>
        {title}
      </span>
      <span class="row-time">
        {isMuted && <Icon name="bell-off" />}
        {isMuted && <span class="for-readers">{words().app.row.muted}</span>}
        {time}
      </span>
      <span class="row-facts" data-active={isActive(session)}>
        <span class="row-says" data-reason={session.reason}>
          <span class="row-reason">{reason}</span>
          {gist && (
            <span class="row-detail" title={gist}>
              {gist}
            </span>
          )}
        </span>
        {background && (
          <span class="row-background clip" title={background}>
            {background}
          </span>
        )}
        <span class="row-small">
          <Place session={session} />
          {session.open !== false && <Progress session={session} />}
        </span>
      </span>
    </>
  );
}
