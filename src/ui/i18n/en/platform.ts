import type { PlatformMessages } from '../../../core/messages/platform.ts';
import type { Format, Sentences } from '../format.ts';

export default (_format: Format) => ({
  messages: {} satisfies Sentences<PlatformMessages>,
});
