import './list.css';
import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { canDismiss } from '../../core/alerts/attention.ts';
import { foldRuns, type ListRow } from '../../core/alerts/fold.ts';
import type { Session } from '../../core/snapshot.ts';
import { holdLayout, type Layout, layOut, type Section } from '../../ui/rows/layout.ts';
import type { Act } from '../controls/use-status.ts';
import { useView } from '../view.ts';
import { words } from '../words.ts';
import { SessionRow } from './session-row.tsx';

const FIRST_AT_REST = 3;
const PAGE = 50;

interface Props {
  sessions: Session[];
  /** The user is in the list, so no row may move. */
  isHeld: boolean;
  /** Sessions at rest are not cut short. */
  showsAll?: boolean;
  now: number;
  act: Act;
}

/** The places of the rows, and a way to let them settle once although they are held. */
function useLayout(sessions: Session[], isHeld: boolean): [Layout, settleOnce: () => void] {
  const kept = useRef<Layout | null>(null);
  const [settlings, setSettlings] = useState(0);
  const layout = useMemo(() => {
    const rows = foldRuns(sessions);
    return isHeld && kept.current ? holdLayout(kept.current, rows) : layOut(rows);
  }, [sessions, isHeld, settlings]);
  kept.current = layout;
  const settleOnce = (): void => {
    kept.current = null;
    setSettlings((before) => before + 1);
  };
  return [layout, settleOnce];
}

export function SessionList({ sessions, isHeld, showsAll = false, now, act }: Props): VNode {
  const { settings } = useView();
  const [layout, settleOnce] = useLayout(sessions, isHeld);
  const [limits, setLimits] = useState<Record<string, number>>({});
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  const { groups, list } = words().app;

  /** The first of `items`, and a button for more. The button is as tall as a row, so it never stands in for just one. */
  function paged<Item>(id: string, items: Item[], first: number, draw: (item: Item) => VNode | VNode[]): VNode[] {
    const limit = limits[id] ?? first;
    if (items.length <= limit + 1) return items.flatMap(draw);
    const more = (
      <li key={`more ${id}`}>
        <button type="button" class="more soft" data-stop onClick={() => setLimits({ ...limits, [id]: limit + PAGE })}>
          {list.showMore(Math.min(PAGE, items.length - limit))}
        </button>
      </li>
    );
    return [...items.slice(0, limit).flatMap(draw), more];
  }

  function drawRow(row: ListRow, isRun = false): VNode[] {
    const isOpen = toggled[row.key] ?? row.key === layout.opened;
    const onToggle = (): void => setToggled({ ...toggled, [row.key]: !isOpen });
    const own = (
      <SessionRow
        key={row.key}
        {...{ row, isRun, isOpen, onToggle, settings, now, act }}
        isGone={layout.gone.has(row.key)}
      />
    );
    if (!isOpen || row.sessions.length === 1) return [own];
    return [
      own,
      ...paged(row.key, row.sessions, PAGE, (session) =>
        drawRow({ key: session.uid, session, sessions: [session] }, true),
      ),
    ];
  }

  function drawSection({ id, rows }: Section): VNode {
    const title = id === 'just-in' ? list.justIn : groups[id];
    const unseen = id === 'needs-you' ? rows.flatMap((row) => row.sessions).filter(canDismiss) : [];
    const dismissAll = (): Promise<void> =>
      act({ type: 'dismiss', uids: unseen.map(({ uid }) => uid) }).then(settleOnce);
    const isCutShort = !showsAll && (id === 'earlier' || id === 'open');
    return (
      <section key={id} class="group" aria-label={title}>
        <div class="group-heading">
          <h2>
            {title} <span class="group-count">{words().number(rows.length)}</span>
          </h2>
          {unseen.length > 1 && (
            <button type="button" class="link-button" onClick={dismissAll}>
              {list.dismissAll}
            </button>
          )}
        </div>
        <ul>{paged(id, rows, isCutShort ? FIRST_AT_REST : PAGE, (row) => drawRow(row))}</ul>
      </section>
    );
  }

  return <>{layout.sections.map(drawSection)}</>;
}
