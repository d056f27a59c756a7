import type { Session } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import { worded } from '../../ui/describe.ts';
import { words } from '../words.ts';

export function dismissedText(sessions: Session[]): string {
  const [first] = sessions;
  if (!first) return 'Nothing to dismiss.';
  const what = sessions.length > 1 ? `${sessions.length} sessions` : `“${plainLine(worded(words, first).title, 60)}”`;
  return `Dismissed ${what}.`;
}
