import { asFields, type Fields } from '../json.ts';
import type { Provider, Reason, State } from '../snapshot.ts';
import type { Live } from '../state/evidence.ts';

/** The evidence behind one state, in the form that `fixtures/` holds. */
export interface Trace {
  about: string;
  provider: Provider;
  now: string;
  expect: { state: State; reason: Reason; resetsAt?: string };
  live?: Partial<Live>;
  records: Fields[];
  subagents?: { live?: Partial<Live>; records: Fields[] }[];
}

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(' '));

/** Fields are kept by name, so that one which a new release adds is left out until someone has looked at it. */
const CODES = setOf(
  'type subtype role kind status reason trigger turn_trigger stop_reason error apiError codex_error_info rateLimitType usageLimitNote ' +
    'entrypoint originator version cli_version approval_policy approvals_reviewer limit_id timestamp name model ' +
    'uuid id turn_id call_id tool_use_id parent_thread_id',
);
const VALUES = setOf(
  'isSidechain isMeta isCompactSummary isApiErrorMessage ordinal duration_ms resetsAt resets_at used_percent window_minutes',
);
const TEXTS = setOf('message content text arguments input last_agent_message');
const GROUPS = setOf(
  'payload origin item turn turn_attribution quotaLimits compactMetadata rate_limits primary secondary',
);

const CODE = /^(?!mcp_)(?:turn\/|<)?[\w.:-]{1,64}>?$/;
const RESET =
  /(?:resets?|try again) (?:at |in |[A-Z][a-z]{2} |\d+(?:st|nd|rd|th|:\d\d)?,? ?|[AaPp][Mm] ?|days? ?|hours? ?|minutes? ?)+(?:\((?:UTC|[A-Z]\w+\/[\w+-]+)\))?|\|\d{10}\b/g;

function redactValue(name: string, value: unknown, markers: RegExp): unknown {
  if (Array.isArray(value)) return value.map((item) => redactValue(name, item, markers));
  if (typeof value === 'object' && value !== null) return name === 'input' ? {} : redact(asFields(value), markers);
  if (typeof value !== 'string') return value;
  if (CODES.has(name)) return CODE.test(value) ? value : '…';
  const kept = value.match(markers);
  return kept ? [...kept, ...(value.match(RESET) ?? [])].join(' ') : '…';
}

/** A record with the same meaning for the state, and no prompt, path, command or output in it. */
export const redact = (record: Fields, markers: RegExp): Fields =>
  Object.fromEntries(
    Object.entries(record)
      .filter(([name]) => [CODES, VALUES, TEXTS, GROUPS].some((names) => names.has(name)))
      .map(([name, value]) => [name, redactValue(name, value, markers)]),
  );
