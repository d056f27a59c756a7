import { lazy } from '../../lazy.tsx';
import { words } from '../../words.ts';
import type { Section } from '../section.ts';

const Content = lazy(() => import('../../auto-resume/trigger-list.tsx'));

export default { title: () => words().autoResume.section, icon: 'resume', order: 25, Content } satisfies Section;
