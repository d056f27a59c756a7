import type { Section } from '../settings/section.ts';
import '../settings/settings.css';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../controls/icon.tsx';
import { Problems } from '../controls/problems.tsx';
import { useView } from '../view.ts';
import { words } from '../words.ts';

const sections = Object.values(
  import.meta.glob<Section>('../settings/sections/*.tsx', { import: 'default', eager: true }),
).sort((a, b) => a.order - b.order);

export default function Settings(): VNode {
  const { version } = useView();
  const { windowTitle, sectionList } = words().settings;
  const [current, setCurrent] = useState(sections[0] as Section);
  // A section that was left stays, hidden, so that what was typed in it is not lost.
  const visited = useRef(new Set<Section>()).current.add(current);
  useEffect(() => {
    document.title = windowTitle;
  }, [windowTitle]);
  return (
    <div class="settings">
      <nav aria-label={sectionList}>
        {sections.map((section) => (
          <button
            key={section.order}
            type="button"
            aria-current={section === current}
            onClick={() => setCurrent(section)}
          >
            <Icon name={section.icon} />
            {section.title()}
          </button>
        ))}
        <p class="soft settings-version">Agent Island {version}</p>
      </nav>
      {[...visited].map((section) => (
        <main key={section.order} hidden={section !== current}>
          <h1>{section.title()}</h1>
          {section === current && <Problems />}
          <section.Content />
        </main>
      ))}
    </div>
  );
}
