import type * as z from 'zod/mini';
import { parseFields } from '../json.ts';
import type { Message } from '../messages/message.ts';

/** zod carries an error only as text, so a schema's rule travels as JSON. */
export const rule = (message: Message): string => JSON.stringify(message);

export type Path = PropertyKey[];

/** The rule that a value broke, with the dotted key of that value. It never holds the value, which may be a secret. */
export function brokenRule({ issues: [issue] }: z.core.$ZodError, path: Path = []): Message {
  const named = parseFields(issue?.message ?? '') ?? { code: 'bad-value' };
  return { ...named, key: [...path, ...(issue?.path ?? [])].join('.') } as Message;
}
