import type { SettingsMessages } from '../../../core/messages/settings.ts';
import type { Format, Sentences } from '../format.ts';

export default (_format: Format) => ({
  messages: {} satisfies Sentences<SettingsMessages>,
});
