import { applySeen } from '../core/alerts/attention.ts';
import type { Annotate } from '../core/combine.ts';
import { signatureOf, statOf } from '../system/files.ts';
import { ledgerFile } from './auto-resume/ledger-file.ts';
import { seenMarks } from './store/seen-file.ts';

let known: { seen: unknown; ledger: string; isUnattended: boolean; annotate: Annotate } | undefined;

/**
 * Adds to a row what the data folder knows of it. It is the same function for as long as that has not changed.
 * With `acts`, this process fires triggers whenever no other does.
 */
export async function loadAnnotate(acts = false): Promise<Annotate> {
  const ledger = signatureOf(statOf(ledgerFile()));
  // Most people have no trigger, and so load nothing for them.
  const isUnattended = Boolean(ledger) && !acts && (await import('./leader.ts')).leaderPid() === null;
  const seen = seenMarks();
  if (known?.seen === seen && known.ledger === ledger && known.isUnattended === isUnattended) return known.annotate;
  const withTriggers = ledger ? (await import('./auto-resume/annotate.ts')).triggerAnnotator(isUnattended) : null;
  known = { seen, ledger, isUnattended, annotate: (session) => applySeen(withTriggers?.(session) ?? session, seen) };
  return known.annotate;
}
