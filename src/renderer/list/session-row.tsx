import './session-row.css';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { canDismiss } from '../../core/alerts/attention.ts';
import type { ListRow } from '../../core/alerts/fold.ts';
import { isMuted } from '../../core/alerts/mutes.ts';
import { canReply } from '../../core/auto-resume/offers.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { isRequest, type Session } from '../../core/snapshot.ts';
import { describeBackground, describeReason } from '../../ui/describe.ts';
import { toneOf } from '../../ui/marks.ts';
import { muteChoicesOf, rowActionsOf } from '../../ui/row-actions.ts';
import { replyOf, rowLookOf } from '../../ui/rows/row-text.ts';
import { AnswerOutcome } from '../answers/answer-outcome.tsx';
import { RequestPanel } from '../answers/request-panel.tsx';
import { ReplyBox } from '../auto-resume/reply.tsx';
import { RowResume } from '../auto-resume/row-resume.tsx';
import { Button, IconButton } from '../controls/buttons.tsx';
import type { Act } from '../controls/use-status.ts';
import { providers } from '../view.ts';
import { words } from '../words.ts';
import { RowSummary } from './row-summary.tsx';

interface Props {
  row: ListRow;
  /** It is one of the runs under a folded row. */
  isRun: boolean;
  isOpen: boolean;
  /** It has left the list, and only holds its place. */
  isGone: boolean;
  onToggle: () => void;
  settings: Settings;
  now: number;
  act: Act;
}

/** A reply is read from its end. */
const scrollToEnd = (element: HTMLElement | null): void => element?.scrollTo(0, element.scrollHeight);

const Reply = ({ text }: { text: string }): VNode => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a long reply scrolls, and keys must reach that
  <blockquote class="row-reply" tabIndex={0} ref={scrollToEnd}>
    {text}
  </blockquote>
);

const Mutes = ({ session, settings, act }: { session: Session } & Pick<Props, 'settings' | 'act'>): VNode => (
  <div class="row-mutes soft">
    {words().app.row.muteHeading}
    {muteChoicesOf(words(), session, settings).map(({ label, entry, muted, toggle }) => (
      <Button
        key={entry}
        title={entry === session.uid ? undefined : entry}
        aria-pressed={muted}
        onClick={() => act(toggle)}
      >
        {label}
      </Button>
    ))}
  </div>
);

/** It turns into its own undo, so that no other button slides under the pointer. A double click is one click. */
function Dismiss({ row, act }: Pick<Props, 'row' | 'act'>): VNode | null {
  const [dismissed, setDismissed] = useState<string[]>([]);
  const unseen = row.sessions.filter(canDismiss).map(({ uid }) => uid);
  const undoes = unseen.length === 0;
  const { dismiss, undoDismiss } = words().app.row;
  if (undoes && (dismissed.length === 0 || row.session.state === 'working' || row.session.needsYou)) return null;
  const onClick = (event: MouseEvent): void => {
    if (event.detail > 1) return;
    setDismissed(unseen);
    void act(undoes ? { type: 'undo-dismiss', uids: dismissed } : { type: 'dismiss', uids: unseen });
  };
  return (
    <IconButton
      icon={undoes ? 'undo' : 'close'}
      label={undoes ? undoDismiss : dismiss}
      data-dismiss={undoes ? undefined : true}
      onClick={onClick}
    />
  );
}

export function SessionRow({ row, isRun, isOpen, isGone, onToggle, settings, now, act }: Props): VNode {
  const [isMuting, setMuting] = useState(false);
  const [isReplying, setReplying] = useState(false);
  const { session, sessions } = row;
  const { app } = words();
  const provider = providers().find(({ id }) => id === session.provider);
  const isFolded = sessions.length > 1;
  const asks = isRequest(session.reason) && session.request !== null;
  const more = asks ? null : (session.sideQuestion ?? replyOf(session));
  const title = isFolded ? app.runs(sessions.length) : session.title;
  const reason = isGone ? app.row.gone : describeReason(words(), session, now);
  const time = words().duration(now - Date.parse(session.since));
  const background = asks ? null : describeBackground(words(), session, now);
  const muted = isMuted(session, settings.alerts);
  const hidesGist =
    isOpen && !isFolded && (asks ? Boolean(session.request?.text) : session.reason === 'done' && more !== null);
  const summary = useMemo(
    () => <RowSummary {...{ session, title, reason, time, background, hidesGist }} isMuted={muted} />,
    [session, title, reason, time, background, hidesGist, muted, app],
  );
  const onMain = (event: MouseEvent): unknown =>
    isFolded ? onToggle() : event.detail > 1 || act({ type: 'jump', uid: session.uid });
  return (
    <li class="row" data-state={isGone ? 'idle' : toneOf(rowLookOf(session))} data-run={isRun} data-open={isOpen}>
      <div class="row-head">
        <button type="button" class="row-main" data-stop onClick={onMain}>
          {summary}
        </button>
        {(isFolded || asks || more !== null) && (
          <IconButton
            class="icon-button row-toggle"
            icon="expand"
            label={isOpen ? app.row.collapse : asks ? app.row.answer : app.row.expand}
            aria-expanded={isOpen}
            onClick={onToggle}
          />
        )}
      </div>
      <div class="row-under">
        {isOpen && !isFolded && more !== null && <Reply key="reply" text={more} />}
        {isOpen && !isFolded && !isGone && <RequestPanel key={session.uid} session={session} />}
        <AnswerOutcome key="outcome" uid={session.uid} />
        {isReplying && <ReplyBox key="reply-box" session={session} onClose={() => setReplying(false)} />}
        {provider && !isFolded && !isGone && <RowResume key="resume" session={session} now={now} />}
        {isMuting && <Mutes key="mutes" {...{ session, settings, act }} />}
      </div>
      <div class="row-actions">
        {!isFolded && canReply(session) && (
          <IconButton
            key="reply"
            icon="reply"
            label={words().autoResume.row.reply}
            aria-expanded={isReplying}
            onClick={() => setReplying(!isReplying)}
          />
        )}
        <IconButton
          icon="bell-off"
          label={app.row.mute}
          aria-expanded={isMuting}
          onClick={() => setMuting(!isMuting)}
        />
        {rowActionsOf(words(), session, provider).map(({ label, icon, intent }) => (
          <IconButton key={icon} icon={icon} label={label} onClick={() => act(intent)} />
        ))}
        <Dismiss key="dismiss" row={row} act={act} />
      </div>
    </li>
  );
}
