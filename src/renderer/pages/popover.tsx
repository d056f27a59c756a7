import '../popover/popover.css';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { filterBy } from '../../core/alerts/filter.ts';
import { lostLinks, problemsBesideLinks } from '../../core/remote/link.ts';
import { bannerKeyOf } from '../../ui/alerts/banners.ts';
import type { Size } from '../../ui/placement.ts';
import { Awake } from '../auto-resume/awake.tsx';
import { Problems } from '../controls/problems.tsx';
import { type Act, useStatus } from '../controls/use-status.ts';
import { lazy } from '../lazy.tsx';
import { useListKeys } from '../list/keys.ts';
import { SessionList } from '../list/session-list.tsx';
import { useHeldValue, useHold } from '../list/use-hold.ts';
import { Empty } from '../popover/empty.tsx';
import { Footer } from '../popover/footer.tsx';
import { clearFilter, Header } from '../popover/header.tsx';
import { LostLinks } from '../popover/lost-links.tsx';
import { Usage } from '../popover/usage.tsx';
import { useFit } from '../use-fit.ts';
import { useNow } from '../use-now.ts';
import { useView } from '../view.ts';
import { words } from '../words.ts';

const WIDTH = 400;
const MAX_HEIGHT = 720;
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

/** They stand above the list, so none comes or goes by itself while that is held. */
function Banners({ isHeld, act }: { isHeld: boolean; act: Act }): VNode {
  const view = useView();
  const snapshot = useHeldValue(view.snapshot, isHeld);
  const problems = problemsBesideLinks(snapshot).filter(
    (problem) => !view.closedBanners.includes(bannerKeyOf(problem)),
  );
  return (
    <>
      <Problems of={problems} onClose={(key) => act({ type: 'close-banner', key })} />
      <LostLinks links={lostLinks(snapshot)} act={act} />
    </>
  );
}

function Sessions({ typed, ...rest }: { typed: string; isHeld: boolean; now: number; act: Act }): VNode {
  const all = useView().snapshot.sessions;
  const sessions = useMemo(() => {
    const { providerName, sessions } = words();
    return all.filter(
      filterBy(typed, ({ provider, reason }) => `${providerName(provider)} ${sessions.reasons[reason]}`),
    );
  }, [all, typed]);
  if (all.length === 0) return <Empty />;
  if (sessions.length === 0) return <p class="empty soft">{words().app.list.noMatch}</p>;
  return <SessionList key={typed} sessions={sessions} showsAll={typed !== ''} {...rest} />;
}

function Contents(): VNode {
  const now = useNow();
  const [status, act] = useStatus();
  const [area, isHeld] = useHold();
  const [isTonight, setTonight] = useState(false);
  const [typed, setTyped] = useState('');
  const list = <Sessions {...{ typed, isHeld, now, act }} />;
  const showTonight = (shows: boolean): void => {
    setTyped('');
    setTonight(shows);
  };
  useFit(PARTS, measure, isHeld && !isTonight);
  useLayoutEffect(() => void area.current?.scrollTo(0, 0), [isTonight, typed]);
  useListKeys(() => (typed ? clearFilter() : act({ type: 'close-popover' })));
  return (
    <div class="popover">
      <Header onFilter={isTonight ? null : setTyped} />
      <main ref={area}>
        <div class="popover-content">
          <Banners isHeld={isHeld} act={act} />
          {isTonight ? <Tonight now={now} onClose={() => showTonight(false)} waiting={list} /> : list}
        </div>
      </main>
      <footer class="popover-bottom">
        {!isTonight && <Awake now={now} act={act} />}
        {!isTonight && <Usage now={now} act={act} />}
        <Footer {...{ now, status, act, isTonight }} onTonight={() => showTonight(!isTonight)} />
      </footer>
    </div>
  );
}

export default function Popover(): VNode {
  return <Contents key={useView().openings} />;
}
