import type { Section } from '../../controls/field.tsx';
import { lazy } from '../../lazy.tsx';
import { words } from '../../words.ts';

const Content = lazy(() => import('../../auto-resume/trigger-list.tsx'));

export default { title: () => words().autoResume.section, icon: 'resume', order: 25, Content } satisfies Section;
