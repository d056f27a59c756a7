import type { AnswerMessages } from '../../../core/messages/answers.ts';
import type { Format, Sentences } from '../format.ts';

export default (_format: Format) => ({
  messages: {} satisfies Sentences<AnswerMessages>,
});
