import type { ReportMessages } from '../../../core/messages/report.ts';
import type { Format, Sentences } from '../format.ts';

export default (_format: Format) => ({
  messages: {} satisfies Sentences<ReportMessages>,
});
