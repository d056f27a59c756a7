import { words } from '../words.ts';
import './island.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Session, STATE_OF } from '../../core/snapshot.ts';
import { anyMoves } from '../../ui/marks.ts';
import { marksOf, summarizeAll } from '../../ui/overview.ts';
import type { Size } from '../../ui/placement.ts';
import { Mark } from '../controls/mark.tsx';
import { useFit } from '../use-fit.ts';
import { useView } from '../view.ts';

const MOST_ROWS = 5;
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

function Waiting({ sessions }: { sessions: Session[] }): VNode {
  return (
    <>
      {sessions.slice(0, MOST_ROWS).map((session) => (
        <span key={session.uid} class="island-row" data-state={STATE_OF[session.reason]}>
          <Mark provider={session.provider} state={STATE_OF[session.reason]} />
          <span class="clip island-title">{session.title}</span>
          <span class="island-reason">{words().sessions.reasons[session.reason]}</span>
        </span>
      ))}
      {sessions.length > MOST_ROWS && <span class="island-note soft">and {sessions.length - MOST_ROWS} more</span>}
      {sessions.length === 0 && <span class="island-note soft">Nothing needs you</span>}
    </>
  );
}

export default function Island(): VNode {
  const { snapshot, islandGap, announcement } = useView();
  const [hovered, setHovered] = useState(false);
  const indicators = marksOf(snapshot);
  const { width, height } = islandGap;
  useFit('.island', measure);
  useSlowMotion(anyMoves(indicators));
  const openPopover = (): void => {
    setHovered(false);
    void window.bridge.send({ type: 'open-popover' });
  };
  return (
    <main class="island-frame" data-open={hovered || announcement !== null}>
      <h1 class="for-readers">Agent Island</h1>
      <button
        type="button"
        class="island"
        onClick={openPopover}
        onPointerEnter={() => setHovered(true)}
        onPointerLeave={() => setHovered(false)}
      >
        <span class="for-readers">{summarizeAll(words(), snapshot)}</span>
        <span class="island-bar" style={{ gap: `${width}px`, height: `${height}px` }}>
          {indicators.map((indicator) => (
            <span key={indicator.provider}>
              <Mark {...indicator} moving />
            </span>
          ))}
        </span>
        {announcement && (
          <span class="island-panel island-announcement" role="alert">
            <strong>{announcement.title}</strong>
            <span class="soft">{announcement.body}</span>
          </span>
        )}
        {hovered && !announcement && (
          <span class="island-panel">
            <Waiting sessions={snapshot.sessions.filter((session) => session.needsYou)} />
          </span>
        )}
      </button>
    </main>
  );
}
