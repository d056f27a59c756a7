import { createInterface } from 'node:readline/promises';
import { visible } from '../../core/auto-resume/describe.ts';
import { failure } from '../../core/messages/message.ts';
import type { IfAgreed } from '../../engine/auto-resume/triggers.ts';
import { consentLines } from './print.ts';

const isOwed = <Other extends object>(
  result: IfAgreed<unknown> | Other,
): result is Extract<IfAgreed<unknown>, { owed: unknown }> => 'owed' in result;

async function isAgreed(): Promise<boolean> {
  const terminal = createInterface(process.stdin, process.stderr);
  const answer = await terminal.question('Type "yes" to allow it: ').finally(() => terminal.close());
  return answer.trim().toLowerCase() === 'yes';
}

/** Does something, and where that needs consent, shows what to and asks for it first. */
export async function withConsent<Result extends object>(
  act: (agreedTo: string | null) => Promise<Result>,
  isConfirmed: boolean | undefined,
  nothingDone: string,
): Promise<Exclude<Result, { owed: unknown }>> {
  let result = await act(null);
  const consent = isOwed(result) ? result.owed.confirmation : null;
  if (consent) {
    console.error(visible(consentLines(consent)));
    if (!isConfirmed && !process.stdin.isTTY) throw new Error(`${nothingDone}. To agree to this, add --confirm`);
    if (!isConfirmed && !(await isAgreed())) throw new Error(nothingDone);
    result = await act(consent.digest);
  }
  if (isOwed(result)) throw failure({ code: 'consent-missing' });
  return result as Exclude<Result, { owed: unknown }>;
}
