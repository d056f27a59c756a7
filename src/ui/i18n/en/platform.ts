import type { PlatformMessages } from '../../../core/messages/platform.ts';
import type { Format, Sentences } from '../format.ts';

export default (_format: Format) => ({
  messages: {
    'program-missing': ({ program }) => `${program} is not installed`,
    'program-silent': ({ program }) => `${program} did not answer`,
    'program-failed': ({ program }) => `${program} failed`,
  } satisfies Sentences<PlatformMessages>,
});
