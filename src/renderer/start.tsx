import type { View } from '../ui/ipc/bridge.ts';
import { speakFor } from './words.ts';
import './tokens.css';
import { type ComponentType, render } from 'preact';
import { ViewContext, viewAfter } from './view.ts';

// One bundle for all pages: a second request would delay the popover's first paint more than their size does.
const pages = import.meta.glob<ComponentType>('./pages/*.tsx', { import: 'default', eager: true });
const name = location.search.slice(1);
const Page = pages[`./pages/${name}.tsx`] as ComponentType;
if (!Page) throw new Error(`There is no page named ${name}.`);

document.documentElement.dataset.page = name;
let latest: View;

function draw(view: View): void {
  latest = view;
  speakFor(view, () => draw(latest));
  render(
    <ViewContext.Provider value={view}>
      <Page />
    </ViewContext.Provider>,
    document.body,
  );
}

window.bridge.watch((update) => draw(viewAfter(update)));
