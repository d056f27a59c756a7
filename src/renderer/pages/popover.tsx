import '../popover/popover.css';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Size } from '../../core/placement.ts';
import { Problems } from '../controls/problems.tsx';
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
  useFit(PARTS, measure);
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
          {snapshot.sessions.length === 0 ? <Empty /> : <SessionList now={now} act={act} />}
        </div>
      </main>
      <footer class="popover-bottom">
        <Usage now={now} />
        <Footer now={now} status={status} act={act} />
      </footer>
    </div>
  );
}

export default function Popover(): VNode {
  return <Contents key={useView().openings} />;
}
