import { asFields, type Fields } from '../json.ts';
import type { ProviderId, Reason, State } from '../snapshot.ts';
import type { Live } from '../state/evidence.ts';
import type { Redaction } from './adapter.ts';

/** The evidence behind one state, in the form that `fixtures/` holds. */
export interface Trace {
  about: string;
  provider: ProviderId;
  now: string;
  expect: { state: State; reason: Reason; resetsAt?: string };
  live?: Partial<Live>;
  records: Fields[];
  subagents?: { live?: Partial<Live>; records: Fields[] }[];
}

const CODE = /^(?!mcp_)(?:turn\/|<)?[\w.:-]{1,64}>?$/;
const RESET =
  /[Rr]etry after \d+s|(?:resets?|try again) (?:at |in |[A-Z][a-z]{2} |\d+(?:st|nd|rd|th|:\d\d)?,? ?|[AaPp][Mm] ?|days? ?|hours? ?|minutes? ?)+(?:\((?:UTC|[A-Z]\w+\/[\w+-]+)\))?|\|\d{10}\b/g;

/** Gives records with the same meaning for the state, and no prompt, path, command or output in them. */
export function redactorOf({ codes, values, texts, emptied, markers }: Redaction): (record: Fields) => Fields {
  const setOf = (...lists: string[]): ReadonlySet<string> => new Set(lists.join(' ').split(' '));
  const [kept, isCode, isEmptied] = [setOf(codes, values, texts), setOf(codes), setOf(emptied)];

  function redactValue(name: string, value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item) => redactValue(name, item));
    if (typeof value === 'object' && value !== null) return isEmptied.has(name) ? {} : redact(asFields(value));
    if (typeof value !== 'string') return value;
    if (isCode.has(name)) return CODE.test(value) ? value : '…';
    const phrases = value.match(markers);
    return phrases ? [...phrases, ...(value.match(RESET) ?? [])].join(' ') : '…';
  }
  const redact = (record: Fields): Fields =>
    Object.fromEntries(
      Object.entries(record)
        .filter(([name]) => kept.has(name))
        .map(([name, value]) => [name, redactValue(name, value)]),
    );
  return redact;
}
