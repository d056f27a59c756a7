import type { ServerResponse } from 'node:http';
import { type Content, type Dialect, freshId, type Reply, sendRefusal, textsOf } from '../rig/wire.ts';

/** What each response of a real turn reports. The cached tokens are part of the input, and reasoning of the output. */
export const TOKENS = { input: 1000, cached: 600, output: 50, reasoning: 20 };
export const GEMINI_MODEL = 'gemini-2.5-pro';

interface Tools {
  shell(command: string): { name: string; input: unknown };
  subagent?(prompt: string): { name: string; input: unknown };
}

function callsOf(reply: Reply, tools: Tools) {
  if ('say' in reply) return [];
  if ('calls' in reply) return reply.calls;
  const call = 'ask' in reply ? tools.shell(reply.ask) : tools.subagent?.(reply.delegate);
  if (!call) throw new Error('This agent has no subagents');
  return [call];
}

function sendData(response: ServerResponse, ...chunks: (object | string)[]) {
  const lines = chunks.map((chunk) => `data: ${typeof chunk === 'string' ? chunk : JSON.stringify(chunk)}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(lines.join(''));
}

const secondsUntil = (seconds: number) => Math.ceil(seconds - Date.now() / 1000);

interface ChatBody {
  model: string;
  stream?: boolean;
  tools?: unknown[];
  messages: { role: string; content: Content }[];
}

/** OpenAI's Chat Completions API, under a path of its own for each agent that speaks it. */
const chatApi = (provider: string, tools: Tools, limit: (seconds: number) => string): Dialect<ChatBody> => ({
  provider,
  path: `/${provider}/chat/completions`,
  aside: (body) => (body.tools?.length ? null : 'Basket totals'),
  said: ({ messages }) => messages.filter(({ role }) => role === 'user').flatMap(({ content }) => textsOf(content)),
  reply(response, { model, stream }, reply) {
    const calls = callsOf(reply, tools).map(({ name, input }, index) => ({
      index,
      id: freshId('call'),
      type: 'function',
      function: { name, arguments: JSON.stringify(input) },
    }));
    const message = { role: 'assistant', ...('say' in reply ? { content: reply.say } : { tool_calls: calls }) };
    const usage = {
      prompt_tokens: TOKENS.input,
      completion_tokens: TOKENS.output,
      total_tokens: TOKENS.input + TOKENS.output,
      prompt_tokens_details: { cached_tokens: TOKENS.cached },
      completion_tokens_details: { reasoning_tokens: TOKENS.reasoning },
    };
    const head = { id: freshId('chatcmpl'), object: 'chat.completion.chunk', created: 1, model };
    const finish_reason = 'say' in reply ? 'stop' : 'tool_calls';
    if (!stream) {
      const whole = { ...head, choices: [{ index: 0, message, finish_reason }], usage };
      return void response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(whole));
    }
    const last = { ...head, choices: [{ index: 0, delta: {}, finish_reason }], usage };
    sendData(response, { ...head, choices: [{ index: 0, delta: message }] }, last, '[DONE]');
  },
  refuse(response, resetsAt) {
    const seconds = secondsUntil(resetsAt);
    const error = { type: provider === 'pi' ? 'GoUsageLimitError' : 'usage_limit_reached', message: limit(seconds) };
    // Copilot CLI waits out a short delay by itself.
    sendRefusal(response, { 'retry-after': provider === 'copilot' ? 7200 : seconds }, { error });
  },
});

interface GeminiBody {
  contents: { role: string; parts: Content }[];
}

const geminiTools: Tools = {
  shell: (command) => ({ name: 'run_shell_command', input: { command } }),
  subagent: (prompt) => ({ name: 'invoke_agent', input: { agent_name: 'generalist', prompt } }),
};

const geminiApi: Dialect<GeminiBody> = {
  provider: 'gemini',
  path: `/v1beta/models/${GEMINI_MODEL}:streamGenerateContent`,
  aside: () => null,
  said: ({ contents }) => contents.filter(({ role }) => role === 'user').flatMap(({ parts }) => textsOf(parts)),
  reply(response, _body, reply) {
    const calls = callsOf(reply, geminiTools).map(({ name, input }) => ({ functionCall: { name, args: input } }));
    const content = { role: 'model', parts: 'say' in reply ? [{ text: reply.say }] : calls };
    const usageMetadata = {
      promptTokenCount: TOKENS.input,
      cachedContentTokenCount: TOKENS.cached,
      candidatesTokenCount: TOKENS.output - TOKENS.reasoning,
      thoughtsTokenCount: TOKENS.reasoning,
      totalTokenCount: TOKENS.input + TOKENS.output,
    };
    sendData(response, { candidates: [{ content, finishReason: 'STOP' }], usageMetadata });
  },
  refuse(response, resetsAt) {
    const details = [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: `${secondsUntil(resetsAt)}s` }];
    const error = { code: 429, status: 'RESOURCE_EXHAUSTED', message: 'You exceeded your current quota.', details };
    sendRefusal(response, {}, { error });
  },
};

const description = 'Do the next step';

export const AGENT_APIS = [
  chatApi(
    'copilot',
    {
      shell: (command) => ({ name: 'bash', input: { command, description, initial_wait: 600 } }),
      subagent: (prompt) => ({
        name: 'task',
        input: { name: 'side', description, prompt, agent_type: 'general-purpose', mode: 'background' },
      }),
    },
    (seconds) => `You've reached your weekly rate limit. Please wait for your limit to reset in ${seconds} seconds.`,
  ),
  chatApi(
    'opencode',
    {
      shell: (command) => ({ name: 'bash', input: { command } }),
      subagent: (prompt) => ({ name: 'task', input: { description, prompt, subagent_type: 'general' } }),
    },
    (seconds) => `5-hour usage limit reached. Resets in ${seconds}s.`,
  ),
  chatApi(
    'pi',
    { shell: (command) => ({ name: 'bash', input: { command } }) },
    (seconds) => `5-hour usage limit reached. Resets in ${seconds}s.`,
  ),
  geminiApi,
] as Dialect[];
