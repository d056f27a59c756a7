import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { words } from '../words.ts';

/** The first few of a long list, and the button that shows the rest. A list that is barely longer is shown whole. */
export function useShortlist<Item>(items: Item[], few: number): [shown: Item[], toggle: VNode | null] {
  const [isWhole, setWhole] = useState(false);
  if (items.length <= few + 2) return [items, null];
  return [
    isWhole ? items : items.slice(0, few),
    <button key="toggle" type="button" class="today-more" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
      {isWhole ? words().report.showFewer : words().report.showAll(items.length)}
    </button>,
  ];
}
