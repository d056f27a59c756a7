import type { JumpMessages } from '../../../core/messages/jump.ts';
import type { Format, Sentences } from '../format.ts';

export default (_format: Format) => ({
  messages: {} satisfies Sentences<JumpMessages>,
});
