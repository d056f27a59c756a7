import '../settings/settings.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Icon } from '../controls/icon.tsx';
import { Problems } from '../controls/problems.tsx';
import type { Section } from '../settings/layout.tsx';
import { useView } from '../view.ts';

const sections = Object.values(
  import.meta.glob<Section>('../settings/sections/*.tsx', { import: 'default', eager: true }),
).sort((a, b) => a.order - b.order);

export default function Settings(): VNode {
  const { version } = useView();
  const [current, setCurrent] = useState(sections[0] as Section);
  useEffect(() => {
    document.title = 'Agent Island Settings';
  }, []);
  return (
    <div class="settings">
      <nav aria-label="Sections">
        {sections.map((section) => (
          <button
            key={section.title}
            type="button"
            aria-current={section === current}
            onClick={() => setCurrent(section)}
          >
            <Icon name={section.icon} />
            {section.title}
          </button>
        ))}
        <p class="soft settings-version">Agent Island {version}</p>
      </nav>
      <main key={current.title}>
        <h1>{current.title}</h1>
        <Problems />
        <current.Content />
      </main>
    </div>
  );
}
