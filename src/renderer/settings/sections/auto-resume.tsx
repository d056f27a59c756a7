import { lazy } from '../../lazy.tsx';
import type { Section } from '../layout.tsx';

const Content = lazy(() => import('../../auto-resume/trigger-list.tsx'));

export default { title: 'Auto-resume', icon: 'resume', order: 25, Content } satisfies Section;
