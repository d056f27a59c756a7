import type { Content, Dialect, Reply } from './wire.ts';
import { freshId, hoursAhead, sendEvents, sendRefusal, TITLE, textsOf } from './wire.ts';

interface Tool {
  name?: string;
  tools?: Tool[];
}

interface Body {
  tools?: Tool[];
  text?: { format?: unknown };
  input: { type?: string; role?: string; content?: Content; tools?: Tool[] }[];
}

const quota = (used: number, reset: number) => ({
  'x-codex-primary-used-percent': used,
  'x-codex-primary-window-minutes': 5 * 60,
  'x-codex-primary-reset-at': reset,
  'x-codex-secondary-used-percent': 10,
  'x-codex-secondary-window-minutes': 7 * 24 * 60,
  'x-codex-secondary-reset-at': hoursAhead(100),
});

function callOf(body: Body, name: string) {
  const groups = [body, ...body.input].flatMap(({ tools }) => tools ?? []);
  const namespace = groups.find((group) => group.tools?.some((tool) => tool.name === name))?.name;
  return { id: freshId('fc'), call_id: freshId('call'), name, namespace };
}

/** A tool that the model is not offered by name is reached from a script. */
function toolCallOf(body: Body, name: string, input: unknown) {
  const groups = [body, ...body.input].flatMap(({ tools }) => tools ?? []);
  const offered = groups.flatMap((group) => group.tools ?? group).map((tool) => tool.name);
  if (offered.includes('exec') && !offered.includes(name)) {
    const script = `text(await tools.${name}(${JSON.stringify(input)}));`;
    return { type: 'custom_tool_call', ...callOf(body, 'exec'), input: script };
  }
  return typeof input === 'string'
    ? { type: 'custom_tool_call', ...callOf(body, name), input }
    : { type: 'function_call', ...callOf(body, name), arguments: JSON.stringify(input) };
}

function itemOf(body: Body, reply: Exclude<Reply, { calls: unknown }>) {
  if ('say' in reply) {
    const content = [{ type: 'output_text', text: reply.say }];
    return { type: 'message', id: freshId('msg'), role: 'assistant', phase: 'final_answer', content };
  }
  if ('delegate' in reply) {
    const task = { task_name: 'side', message: reply.delegate, fork_turns: 'none' };
    return { type: 'function_call', ...callOf(body, 'spawn_agent'), arguments: JSON.stringify(task) };
  }
  // The default model reaches the shell only from a script.
  const command = {
    cmd: reply.ask,
    yield_time_ms: 30_000,
    sandbox_permissions: 'require_escalated',
    justification: 'May I do the next step?',
  };
  const input = `text(await tools.exec_command(${JSON.stringify(command)}));`;
  return { type: 'custom_tool_call', ...callOf(body, 'exec'), input };
}

/** OpenAI's Responses API, as far as Codex needs it. */
export const responsesApi: Dialect<Body> = {
  provider: 'codex',
  path: '/v1/responses',
  aside: (body) => (body.text?.format ? TITLE : null),
  said: (body) =>
    body.input.flatMap((item) =>
      item.role === 'user' ? textsOf(item.content) : item.type === 'agent_message' ? JSON.stringify(item.content) : [],
    ),
  reply(response, body, reply) {
    const id = freshId('resp');
    const usage = { input_tokens: 500, output_tokens: 20, total_tokens: 520 };
    const items =
      'calls' in reply ? reply.calls.map(({ name, input }) => toolCallOf(body, name, input)) : [itemOf(body, reply)];
    sendEvents(response, quota(30, hoursAhead(4)), [
      { type: 'response.created', response: { id } },
      ...items.map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response: { id, usage } },
    ]);
  },
  refuse: (response, reset) =>
    sendRefusal(response, quota(100, reset), {
      error: { type: 'usage_limit_reached', message: 'Out of usage.', plan_type: 'plus', resets_at: reset },
    }),
};
