import type { VNode } from 'preact';
import type { Indicator } from '../../core/alerts/tray-state.ts';
import { summarize } from '../../ui/overview.ts';
import { IconButton } from '../controls/buttons.tsx';
import { Icon } from '../controls/icon.tsx';
import { Mark } from '../controls/mark.tsx';
import { takeFocus } from '../take-focus.ts';
import { useView } from '../view.ts';
import { words } from '../words.ts';

/** With more agents than this, there is room for their marks and one summary. */
const MOST_NAMED = 2;

const AgentMark = ({ provider, state, count, dot }: Indicator): VNode => <Mark {...{ provider, state, count, dot }} />;

function Agents(): VNode {
  const { indicators, counts } = useView().tray;
  const { app, providerName } = words();
  if (indicators.length > MOST_NAMED) {
    return (
      <div class="provider provider-all">
        {indicators.map((each) => {
          const label = app.summaryOf(providerName(each.provider), summarize(words(), each.counts));
          return (
            <span key={each.provider} role="img" aria-label={label} title={label}>
              <AgentMark {...each} />
            </span>
          );
        })}
        <p>{summarize(words(), counts)}</p>
      </div>
    );
  }
  return (
    <>
      {indicators.map((each) => (
        <div key={each.provider} class="provider">
          <AgentMark {...each} />
          <p>
            <strong>{providerName(each.provider)}</strong>
            <span>{summarize(words(), each.counts)}</span>
          </p>
        </div>
      ))}
    </>
  );
}

export function clearFilter(): void {
  const input = document.querySelector<HTMLInputElement>('.filter input');
  if (!input) return;
  input.value = '';
  input.focus();
  input.dispatchEvent(new InputEvent('input'));
}

/** The field has the focus from the start, so that an input method works from the first key. It shows once it holds text. */
function Filter({ onFilter }: { onFilter: (typed: string) => void }): VNode {
  const { list } = words().app;
  return (
    <search class="filter">
      <Icon name="search" />
      <input
        ref={takeFocus}
        type="text"
        aria-label={list.filter}
        placeholder=" "
        onInput={(event) => event.isComposing || onFilter(event.currentTarget.value)}
        onCompositionEnd={(event) => onFilter(event.currentTarget.value)}
      />
      <IconButton icon="close" label={list.clearFilter} onClick={clearFilter} />
    </search>
  );
}

export const Header = ({ onFilter }: { onFilter: ((typed: string) => void) | null }): VNode => (
  <header class="popover-header">
    <h1 class="for-readers">{words().say({ code: 'app-name' })}</h1>
    <Agents />
    {onFilter && <Filter onFilter={onFilter} />}
  </header>
);
