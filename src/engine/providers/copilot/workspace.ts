import { parse } from 'yaml';
import { asFields, type Fields } from '../../../core/json.ts';

/** A session's `workspace.yaml`, with every value as text. */
export const parseWorkspace = (text: string): Fields =>
  asFields(parse(text, { schema: 'failsafe', logLevel: 'error' }));
