import type { AppMessages } from '../../../core/messages/app.ts';
import type { Format, Sentences } from '../format.ts';

export default (_format: Format) => ({
  messages: {} satisfies Sentences<AppMessages>,
});
