import type { VNode } from 'preact';

const BELL = 'M3 11.5c.9-1 1.25-2.2 1.25-4.5a3.75 4 0 0 1 7.5 0c0 2.3.35 3.5 1.25 4.5zM6.75 13.75h2.5';

/** Lines on a 16 by 16 grid. */
const PATHS = {
  bell: BELL,
  'bell-off': `${BELL}M2.5 2.5l11 11`,
  branch: 'M5 2.5v7.5M5 10a1.75 1.75 0 1 0 .01 0M11.5 3a1.75 1.75 0 1 0 .01 0M11.5 6.5c0 3-2 5-4.75 5.25',
  close: 'M4.25 4.25l7.5 7.5M11.75 4.25l-7.5 7.5',
  copy: 'M7 5.5h5A1.5 1.5 0 0 1 13.5 7v5a1.5 1.5 0 0 1-1.5 1.5H7A1.5 1.5 0 0 1 5.5 12V7A1.5 1.5 0 0 1 7 5.5zM2.5 10V4.5a2 2 0 0 1 2-2H10',
  dial: 'M3.4 12.75a6 6 0 1 1 9.2 0zM8 9.5l2.25-3',
  earlier: 'M10 3.5L5.5 8l4.5 4.5',
  folder:
    'M2 4.5A1.5 1.5 0 0 1 3.5 3H6l1.5 1.75h5A1.5 1.5 0 0 1 14 6.25v5.25a1.5 1.5 0 0 1-1.5 1.5h-9A1.5 1.5 0 0 1 2 11.5z',
  later: 'M6 3.5L10.5 8 6 12.5',
  phone:
    'M6 1.75h4a1.5 1.5 0 0 1 1.5 1.5v9.5a1.5 1.5 0 0 1-1.5 1.5H6a1.5 1.5 0 0 1-1.5-1.5v-9.5A1.5 1.5 0 0 1 6 1.75zM7.25 12h1.5',
  play: 'M5.25 3.75v8.5l7-4.25z',
  power: 'M8 2.25V8M4.75 4.25a5.25 5.25 0 1 0 6.5 0',
  retry: 'M12.75 8.5a4.75 4.75 0 1 1-1.5-3.75L12.75 6.25M12.75 3v3.25H9.5',
  server:
    'M3.5 3h9A1.5 1.5 0 0 1 14 4.5v7a1.5 1.5 0 0 1-1.5 1.5h-9A1.5 1.5 0 0 1 2 11.5v-7A1.5 1.5 0 0 1 3.5 3zM2 8h12M4.75 5.5v.01M4.75 10.5v.01',
  sliders: 'M2.5 5h5.75M12 5h1.5M2.5 11H4M7.75 11h5.75M10 3.25a1.75 1.75 0 1 0 .01 0M6 9.25a1.75 1.75 0 1 0 .01 0',
  timeline: 'M2.5 2.5v11M5.25 4.5h4.25M7.5 8h6M5.25 11.5H11',
  warning: 'M8 2.25l6.25 11H1.75zM8 6.75v2.5M8 11.25v.01',
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }): VNode => (
  <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
