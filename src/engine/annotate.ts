import { applySeen } from '../core/alerts/attention.ts';
import type { Annotate } from '../core/combine.ts';
import { signatureOf, statOf } from '../system/files.ts';
import { ledgerFile } from './auto-resume/ledger-file.ts';
import { seenMarks } from './store/seen-file.ts';

let known: { seen: unknown; ledger: string; annotate: Annotate } | undefined;

/** Adds to a row what the data folder knows of it. It is the same function for as long as that has not changed. */
export async function loadAnnotate(): Promise<Annotate> {
  const ledger = signatureOf(statOf(ledgerFile()));
  const seen = seenMarks();
  if (known?.seen === seen && known.ledger === ledger) return known.annotate;
  // Most people have no trigger, and so load nothing for them.
  const withTriggers = ledger ? (await import('./auto-resume/annotate.ts')).triggerAnnotator() : null;
  known = { seen, ledger, annotate: (session) => applySeen(withTriggers?.(session) ?? session, seen) };
  return known.annotate;
}
