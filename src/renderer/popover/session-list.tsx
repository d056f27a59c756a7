import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { groupsOf } from '../../ui/overview.ts';
import { useView } from '../view.ts';
import { words } from '../words.ts';
import type { Act } from './footer.tsx';
import { SessionRow } from './session-row.tsx';

const FIRST_EARLIER = 3;
const PAGE = 50;

export function SessionList({ now, act }: { now: number; act: Act }): VNode {
  const groups = groupsOf(useView().snapshot.sessions);
  const [limits, setLimits] = useState<Record<string, number>>({ earlier: FIRST_EARLIER });
  return (
    <>
      {groups.map(({ group, sessions }) => {
        const limit = limits[group] ?? PAGE;
        // The button is as tall as a row, so it never stands in for just one.
        const shown = sessions.length > limit + 1 ? sessions.slice(0, limit) : sessions;
        return (
          <section key={group} class="group" aria-label={words().app.groups[group]}>
            <h2>
              {words().app.groups[group]} <span class="group-count">{sessions.length}</span>
            </h2>
            <ul>
              {shown.map((session) => (
                <SessionRow key={session.uid} session={session} now={now} act={act} />
              ))}
            </ul>
            {shown.length < sessions.length && (
              <button
                type="button"
                class="more soft"
                data-stop
                onClick={() => setLimits({ ...limits, [group]: limit + PAGE })}
              >
                Show {Math.min(PAGE, sessions.length - limit)} more
              </button>
            )}
          </section>
        );
      })}
    </>
  );
}
