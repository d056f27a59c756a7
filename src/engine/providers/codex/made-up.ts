import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, HOUR, iso, SECOND } from '../../../core/time.ts';
import { WINDOW_MINUTES } from '../../../core/usage.ts';
import type { DemoWriter } from '../demo-writer.ts';
import { MadeUpSession, type SessionOptions } from '../jsonl/made-up-session.ts';

/** Unless `meta` names a version, no process is expected to hold it, and the rollout decides alone. */
export class MadeUpCodex extends MadeUpSession {
  readonly path: string;
  private turnId = '';
  private callId = '';

  constructor(root: string, options: SessionOptions & { meta?: object } = {}) {
    super(options);
    const started = iso(this.now);
    const name = `rollout-${started.slice(0, 19).replaceAll(':', '-')}-${this.id}.jsonl`;
    this.path = join(root, 'sessions', ...started.slice(0, 10).split('-'), name);
    const { id, cwd } = this;
    this.record('session_meta', {
      id,
      cwd,
      originator: 'codex-tui',
      git: { branch: options.branch ?? 'main' },
      ...options.meta,
    });
    if (options.title)
      appendFileSync(join(root, 'session_index.jsonl'), `${JSON.stringify({ id, thread_name: options.title })}\n`);
  }

  prompt(message = 'Fix the cart total'): this {
    this.turnId = randomUUID();
    this.event('task_started').record('turn_context', { model: 'gpt-5', approval_policy: 'on-request' });
    return this.event('user_message', { message });
  }

  run(cmd: string, extra: object = {}): this {
    return this.call('exec_command', { cmd, ...extra });
  }

  commandEnds(): this {
    return this.record('response_item', { type: 'function_call_output', call_id: this.callId, output: 'ok' });
  }

  ask(question: string, options: string[] = []): this {
    return this.call('request_user_input', { questions: [{ question, options: options.map((label) => ({ label })) }] });
  }

  finish(text = 'That is all.'): this {
    const usage = { input_tokens: 60_000, cached_input_tokens: 52_000, output_tokens: 1800 };
    this.record('token_usage_record', { response_id: randomUUID(), model: 'gpt-5', usage });
    return this.event('task_complete', { last_agent_message: text });
  }

  interrupt(): this {
    return this.event('turn_aborted', { reason: 'interrupted' });
  }

  hitLimit(resetsAt: number): this {
    return this.usage(100, resetsAt).fail('You’ve hit your usage limit.', 'usage_limit_exceeded');
  }

  fail(message: string, code = 'internal_server_error'): this {
    return this.event('task_complete', { error: { message, codex_error_info: code } });
  }

  usage(percent: number, resetsAt = this.now + 2 * HOUR): this {
    const window = (used: number, minutes: number, reset: number): object => ({
      used_percent: used,
      window_minutes: minutes,
      resets_at: Math.round(reset / SECOND),
    });
    const primary = window(percent, WINDOW_MINUTES['five-hour'], resetsAt);
    return this.event('token_count', {
      rate_limits: { primary, secondary: window(37, WINDOW_MINUTES.weekly, resetsAt + 3 * DAY) },
    });
  }

  private call(name: string, input: object): this {
    this.callId = randomUUID();
    return this.record('response_item', {
      type: 'function_call',
      name,
      call_id: this.callId,
      arguments: JSON.stringify(input),
    });
  }

  private event(type: string, fields: object = {}): this {
    return this.record('event_msg', { type, turn_id: this.turnId, ...fields });
  }

  private record(type: string, payload: object): this {
    return this.write({ timestamp: iso(this.now), type, payload });
  }
}

export const writeMadeUp: DemoWriter = (root, options) => new MadeUpCodex(root, { ...options });
