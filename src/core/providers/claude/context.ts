import { asFields, asList, asNumber, asText, type Fields } from '../../json.ts';
import type { TurnEvent } from '../../state/events.ts';

/** The models that have only one size of context. For any other it depends on the account and its settings. */
const SMALL_MODELS = /claude-(?:3-|haiku-4-5|opus-4-(?:[015](?!\d)|2025))/;
const SMALL_CONTEXT = 200_000;

const INPUTS = ['input_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens'];

export function contextOf(message: Fields): TurnEvent[] {
  const usage = asFields(message.usage);
  // A reply that took several requests gives their sum, and each of them apart.
  const requests = asList(usage.iterations).map(asFields);
  const last = requests.findLast(({ type }) => type === 'message') ?? usage;
  const used = INPUTS.reduce((sum, name) => sum + (asNumber(last[name]) ?? 0), 0);
  const isSmall = SMALL_MODELS.test(asText(message.model) ?? '') && used <= SMALL_CONTEXT;
  return used > 0 ? [{ kind: 'context', used, size: isSmall ? SMALL_CONTEXT : 0 }] : [];
}

export const contextAfterCompaction = ({ postTokens }: Fields): TurnEvent => ({
  kind: 'context',
  used: asNumber(postTokens) ?? 0,
});

/** The CLI's own figure, which it gives only to a status line command. */
export function statusLineContext(input: Fields): { id: string; percent: number } | null {
  const id = asText(input.session_id);
  const percent = asNumber(asFields(input.context_window).used_percentage);
  return id === null || percent === null ? null : { id, percent };
}
