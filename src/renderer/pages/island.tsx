import './island.css';
import type { VNode } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { groupOf } from '../../core/alerts/attention.ts';
import { mostUrgentOf, requestsBeyond } from '../../core/alerts/tray-state.ts';
import type { Announcement } from '../../ui/ipc/bridge.ts';
import { anyMoves, MOST_MARKS } from '../../ui/marks.ts';
import { summarizeAll } from '../../ui/overview.ts';
import type { Size } from '../../ui/placement.ts';
import { IconButton } from '../controls/buttons.tsx';
import { Mark } from '../controls/mark.tsx';
import { type Act, type Status, useStatus } from '../controls/use-status.ts';
import { useOpening } from '../island/use-opening.ts';
import { useListKeys } from '../list/keys.ts';
import { SessionList } from '../list/session-list.tsx';
import { StatusLine } from '../list/status-line.tsx';
import { useHeldValue, useHold } from '../list/use-hold.ts';
import { useFit } from '../use-fit.ts';
import { useNow } from '../use-now.ts';
import { useView } from '../view.ts';
import { words } from '../words.ts';

const FRAME_TIME = 150;

const measure = (): Size => (document.querySelector('.island') as Element).getBoundingClientRect();

/** The pill shows for hours, and a running animation wakes the compositor 60 times a second, even one in steps. */
function useSlowMotion(moves: boolean): void {
  useEffect(() => {
    if (!moves) return;
    const bar = document.querySelector('.island-bar') as Element;
    const timer = setInterval(() => {
      for (const animation of bar.getAnimations({ subtree: true })) animation.currentTime = performance.now();
    }, FRAME_TIME);
    return () => clearInterval(timer);
  }, [moves]);
}

/** The marks, on two sides of equal width, so that the gap stays over the notch. */
function Bar({ onClick }: { onClick: () => void }): VNode {
  const { tray, islandGap, isStill } = useView();
  const shown = mostUrgentOf(tray.indicators, MOST_MARKS);
  const moving = !isStill && anyMoves(shown);
  const half = Math.ceil(shown.length / 2);
  const beyond = requestsBeyond(tray, shown);
  useSlowMotion(moving);
  return (
    <button
      type="button"
      class="island-bar"
      style={{ gap: `${islandGap.width}px`, height: `${islandGap.height}px` }}
      onClick={onClick}
    >
      <span class="for-readers">{summarizeAll(words(), tray)}</span>
      {[shown.slice(0, half), shown.slice(half)].map((side, index) => (
        <span key={index} class="island-side">
          {side.map(({ provider, state, count, dot }) => (
            <Mark key={provider} {...{ provider, state, count, dot, moving }} />
          ))}
          {index === 1 && beyond > 0 && <small aria-hidden="true">+{beyond}</small>}
        </span>
      ))}
    </button>
  );
}

const StandIn = ({ title, body, act }: Announcement & { act: Act }): VNode => (
  <div class="island-announcement">
    <button type="button" onClick={(event) => event.detail > 1 || act({ type: 'follow-announcement' })}>
      <span role="alert">
        <strong>{title}</strong>
        <span class="soft">{body}</span>
      </span>
    </button>
    <IconButton icon="close" label={words().app.toolbar.close} onClick={() => act({ type: 'close-announcement' })} />
  </div>
);

function Waiting({ status, act }: { status: Status | null; act: Act }): VNode {
  const all = useView().snapshot.sessions;
  const [area, isHeld] = useHold();
  // A row that has been dealt with stays while the list is held, and shows what came of it.
  const listed = useRef(new Set<string>());
  const sessions = useMemo(
    () => all.filter((session) => groupOf(session) === 'needs-you' || (isHeld && listed.current.has(session.uid))),
    [all, isHeld],
  );
  listed.current = new Set(sessions.map(({ uid }) => uid));
  const now = useNow();
  return (
    <section class="island-panel" ref={area}>
      <SessionList {...{ sessions, isHeld, now, act }} />
      {sessions.length === 0 && !isHeld && <p class="island-note soft">{words().app.list.nothingNeedsYou}</p>}
      <StatusLine status={status} act={act} />
    </section>
  );
}

export default function Island(): VNode {
  const { announcement } = useView();
  const [status, act] = useStatus();
  const returnKeyboard = (): void => void (document.hasFocus() && act({ type: 'leave-island' }));
  const { isOpen, close, ...pointer } = useOpening(returnKeyboard);
  // The list and an announcement do not replace each other under the pointer.
  const announces = useHeldValue(announcement !== null, isOpen);
  const openPopover = (): void => {
    close();
    void act({ type: 'open-popover' });
  };
  useFit('.island', measure);
  useListKeys(() => {
    close();
    returnKeyboard();
  });
  return (
    <main class="island-frame" data-open={announces ? announcement !== null : isOpen}>
      <h1 class="for-readers">{words().say({ code: 'app-name' })}</h1>
      <div class="island" {...pointer}>
        <Bar onClick={openPopover} />
        {announces
          ? announcement && <StandIn {...announcement} act={act} />
          : isOpen && <Waiting status={status} act={act} />}
      </div>
    </main>
  );
}
