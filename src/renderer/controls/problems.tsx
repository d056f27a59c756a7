import './controls.css';
import type { VNode } from 'preact';
import { problemsBesideLinks } from '../../core/remote/link.ts';
import type { Problem } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import { bannerKeyOf } from '../../ui/alerts/banners.ts';
import { useShortPath, useView } from '../view.ts';
import { words } from '../words.ts';
import { IconButton } from './buttons.tsx';
import { Icon } from './icon.tsx';

interface Props {
  of?: Problem[];
  /** With it each problem can be closed. */
  onClose?: (key: string) => void;
}

export function Problems({ of, onClose }: Props): VNode | null {
  const { snapshot } = useView();
  const problems = of ?? problemsBesideLinks(snapshot);
  const shortPath = useShortPath();
  const { say, app } = words();
  if (problems.length === 0) return null;
  return (
    <ul class="problems" aria-label={app.problems.title}>
      {problems.map((problem) => (
        <li key={bannerKeyOf(problem)}>
          <Icon name="warning" />
          <p>
            <strong>{shortPath(say(problem.subject))}</strong> {plainLine(say(problem.message), 400)}
          </p>
          {onClose && (
            <IconButton
              icon="close"
              label={app.problems.close}
              onClick={(event) => event.detail > 1 || onClose(bannerKeyOf(problem))}
            />
          )}
        </li>
      ))}
    </ul>
  );
}
