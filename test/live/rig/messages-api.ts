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
  'anthropic-ratelimit-unified-representative-claim': reset > hoursAhead(25) ? 'seven_day' : 'five_hour',
  'anthropic-ratelimit-unified-5h-utilization': used,
  'anthropic-ratelimit-unified-5h-reset': reset,
  'anthropic-ratelimit-unified-overage-status': 'rejected',
  'anthropic-ratelimit-unified-overage-disabled-reason': 'org_level_disabled',
});

function blocksOf(reply: Reply) {
  if ('say' in reply) return [{ start: { type: 'text', text: '' }, delta: { type: 'text_delta', text: reply.say } }];
  const calls =
    'calls' in reply
      ? reply.calls
      : 'ask' in reply
        ? [{ name: 'Bash', input: { command: reply.ask, description: 'Do the next step' } }]
        : [
            {
              name: 'Agent',
              input: { prompt: reply.delegate, description: 'Side task', subagent_type: 'general-purpose' },
            },
          ];
  return calls.map(({ name, input }) => ({
    start: { type: 'tool_use', id: freshId('toolu'), name, input: {} },
    delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
  }));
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
    const stop = 'say' in reply ? 'end_turn' : 'tool_use';
    const usage = { input_tokens: 500, output_tokens: 20 };
    const message = { id: freshId('msg'), type: 'message', role: 'assistant', model, content: [], usage };
    sendEvents(response, quota('allowed', 0.3, hoursAhead(4)), [
      { type: 'message_start', message },
      ...blocksOf(reply).flatMap(({ start, delta }, index) => [
        { type: 'content_block_start', index, content_block: start },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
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
