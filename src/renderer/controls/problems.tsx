import { words } from '../words.ts';
import './controls.css';
import type { VNode } from 'preact';
import { problemsBesideLinks } from '../../core/remote/link.ts';
import type { Problem } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import { useShortPath, useView } from '../view.ts';
import { Icon } from './icon.tsx';

export function Problems({ of }: { of?: Problem[] }): VNode | null {
  const { snapshot } = useView();
  const problems = of ?? problemsBesideLinks(snapshot);
  const shortPath = useShortPath();
  if (problems.length === 0) return null;
  return (
    <ul class="problems" aria-label="Problems">
      {problems
        .map(({ subject, message }) => [subject, message].map(words().say))
        .map(([subject = '', message = '']) => (
          <li key={`${subject} ${message}`}>
            <Icon name="warning" />
            <p>
              <strong>{shortPath(subject)}</strong> {plainLine(message, 400)}
            </p>
          </li>
        ))}
    </ul>
  );
}
