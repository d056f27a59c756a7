import type { AutoResumeMessages } from '../../../core/messages/auto-resume.ts';
import type { Format, Sentences } from '../format.ts';

export default (_format: Format) => ({
  messages: {} satisfies Sentences<AutoResumeMessages>,
});
