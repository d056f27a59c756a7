import { join } from 'node:path';
import { asText } from '../../../core/json.ts';
import { LIMIT } from '../../../core/providers/common/api-error.ts';
import { geminiAdapter } from '../../../core/providers/gemini/adapter.ts';
import type { JsonlLayout } from '../jsonl/layout.ts';
import { headerOf } from '../jsonl/records.ts';

const ENDING = '.jsonl';

/** `tmp/<project>/chats` holds the sessions, and for each a folder of its subagents. */
export const geminiLayout: JsonlLayout = {
  adapter: geminiAdapter,
  folder: 'tmp',
  limitMark: LIMIT,
  idOf(name, depth, folder) {
    if (depth < 2 || !name.endsWith(ENDING)) return null;
    // A session's name holds only the beginning of its id.
    return depth === 2 ? asText(headerOf(join(folder, name)).header.sessionId) : name.slice(0, -ENDING.length);
  },
  enters: (name, depth) => depth === 0 || (depth === 1 ? name === 'chats' : depth === 2 && !name.includes('.json')),
};
