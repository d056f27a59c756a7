import type { Content, Dialect, Reply } from './wire.ts';
import { freshId, hoursAhead, sendEvents, sendRefusal, TITLE, textsOf } from './wire.ts';

interface Body {
  model: string;
  tools?: unknown[];
  messages: { role: string; content: Content }[];
}

const said = (body: Body) => body.messages.flatMap(({ role, content }) => (role === 'user' ? textsOf(content) : []));

const quota = (status: string, used: number, reset: number) => ({
  'anthropic-ratelimit-unified-status': status,
  'anthropic-ratelimit-unified-reset': reset,
  'anthropic-ratelimit-unified-representative-claim': 'five_hour',
  'anthropic-ratelimit-unified-5h-utilization': used,
  'anthropic-ratelimit-unified-5h-reset': reset,
  'anthropic-ratelimit-unified-overage-status': 'rejected',
  'anthropic-ratelimit-unified-overage-disabled-reason': 'org_level_disabled',
});

function blockOf(reply: Reply) {
  if ('say' in reply) {
    return { start: { type: 'text', text: '' }, delta: { type: 'text_delta', text: reply.say }, stop: 'end_turn' };
  }
  const [name, input] =
    'ask' in reply
      ? ['Bash', { command: reply.ask, description: 'Do the next step' }]
      : ['Agent', { prompt: reply.delegate, description: 'Side task', subagent_type: 'general-purpose' }];
  return {
    start: { type: 'tool_use', id: freshId('toolu'), name, input: {} },
    delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
    stop: 'tool_use',
  };
}

/** Anthropic's Messages API, as far as Claude Code needs it. */
export const messagesApi: Dialect<Body> = {
  provider: 'claude',
  path: '/v1/messages',
  said,
  aside(body) {
    if (!body.tools?.length) return TITLE;
    return said(body).at(-1)?.includes('SUGGESTION MODE') ? 'check the totals' : null;
  },
  reply(response, { model }, reply) {
    const { start, delta, stop } = blockOf(reply);
    const usage = { input_tokens: 500, output_tokens: 20 };
    const message = { id: freshId('msg'), type: 'message', role: 'assistant', model, content: [], usage };
    sendEvents(response, quota('allowed', 0.3, hoursAhead(4)), [
      { type: 'message_start', message },
      { type: 'content_block_start', index: 0, content_block: start },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: stop, stop_sequence: null }, usage },
      { type: 'message_stop' },
    ]);
  },
  refuse: (response, reset) =>
    sendRefusal(
      response,
      { ...quota('rejected', 1, reset), 'x-should-retry': 'false' },
      { type: 'error', error: { type: 'rate_limit_error', message: 'Out of usage.' } },
    ),
};
