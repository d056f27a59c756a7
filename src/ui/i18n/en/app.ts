import type { Group } from '../../../core/alerts/attention.ts';
import type { AppMessages } from '../../../core/messages/app.ts';
import type { Format, Sentences } from '../format.ts';

export default ({ count }: Format) => ({
  groups: {
    'needs-you': 'Needs you',
    working: 'Working',
    'will-resume': 'Will resume',
    open: 'Open',
    earlier: 'Earlier',
  } satisfies Record<Group, string>,
  counts: {
    requests: (many: number) => count(many, { one: '# request', other: '# requests' }),
    needYou: (many: number) => count(many, { one: '# needs you', other: '# need you' }),
    failedRuns: (many: number) => count(many, { one: '# run failed', other: '# runs failed' }),
    working: (many: number) => count(many, { other: '# working' }),
    willResume: (many: number) => count(many, { other: '# will resume' }),
    disconnected: (many: number) => count(many, { other: '# disconnected' }),
  },
  idle: 'Idle',
  runs: (many: number) => count(many, { one: '# headless run', other: '# headless runs' }),
  messages: {} satisfies Sentences<AppMessages>,
});
