import '../popover/popover.css';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Size } from '../../ui/placement.ts';
import { Awake } from '../auto-resume/awake.tsx';
import { Problems } from '../controls/problems.tsx';
import { lazy } from '../lazy.tsx';
import { Empty } from '../popover/empty.tsx';
import { Footer, useStatus } from '../popover/footer.tsx';
import { Header } from '../popover/header.tsx';
import { handleKey } from '../popover/keys.ts';
import { LostLinks } from '../popover/lost-links.tsx';
import { SessionList } from '../popover/session-list.tsx';
import { Usage } from '../popover/usage.tsx';
import { useFit } from '../use-fit.ts';
import { useNow } from '../use-now.ts';
import { useView } from '../view.ts';

const WIDTH = 400;
const MAX_HEIGHT = 680;
const PARTS = '.popover-header, .popover-content, .popover-bottom';

const Tonight = lazy(() => import('../auto-resume/tonight.tsx'));

function measure(): Size {
  const heights = [...document.querySelectorAll(PARTS)].map((part) => part.getBoundingClientRect().height);
  return {
    width: WIDTH,
    height: Math.min(
      MAX_HEIGHT,
      heights.reduce((sum, height) => sum + height),
    ),
  };
}

function Contents(): VNode {
  const { snapshot } = useView();
  const now = useNow();
  const [status, act] = useStatus();
  const [isTonight, setTonight] = useState(false);
  const list = snapshot.sessions.length === 0 ? <Empty /> : <SessionList now={now} act={act} />;
  useFit(PARTS, measure);
  useLayoutEffect(() => void document.querySelector('main')?.scrollTo(0, 0), [isTonight]);
  useLayoutEffect(() => {
    document.addEventListener('keydown', handleKey);
    return () => document.removeEventListener('keydown', handleKey);
  }, []);
  return (
    <div class="popover">
      <Header />
      <main>
        <div class="popover-content">
          <Problems />
          <LostLinks act={act} />
          {isTonight ? <Tonight now={now} onClose={() => setTonight(false)} waiting={list} /> : list}
        </div>
      </main>
      <footer class="popover-bottom">
        {!isTonight && <Awake now={now} act={act} />}
        {!isTonight && <Usage now={now} />}
        <Footer now={now} status={status} act={act} isTonight={isTonight} onTonight={() => setTonight(!isTonight)} />
      </footer>
    </div>
  );
}

export default function Popover(): VNode {
  return <Contents key={useView().openings} />;
}
