import type { RemoteMessages } from '../../../core/messages/remote.ts';
import type { Format, Sentences } from '../format.ts';

export default (_format: Format) => ({
  messages: {} satisfies Sentences<RemoteMessages>,
});
