import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { iso } from '../../../core/time.ts';
import type { DemoWriter } from '../demo-writer.ts';
import { MadeUpSession, type SessionOptions } from '../jsonl/made-up-session.ts';

const MODEL = 'claude-sonnet-4.5';

/** It counts as open for as long as this process runs. */
class MadeUpCopilot extends MadeUpSession {
  readonly path: string;
  private readonly lock: string;
  private callId = '';
  private requestId: string | null = null;

  constructor(root: string, options: SessionOptions) {
    super(options);
    const { id, cwd } = this;
    const folder = join(root, 'session-state', id);
    this.path = join(folder, 'events.jsonl');
    this.lock = join(folder, `inuse.${process.pid}.lock`);
    const context = { cwd, branch: options.branch ?? 'main' };
    this.record('session.start', { sessionId: id, copilotVersion: '1.0.102', context });
    writeFileSync(join(folder, 'workspace.yaml'), JSON.stringify({ id, cwd, name: options.title }));
    writeFileSync(this.lock, `${process.pid}\n`);
  }

  prompt(content = 'Fix the cart total'): this {
    return this.record('user.message', { content }).record('assistant.turn_start');
  }

  run(command: string): this {
    return this.call('bash', { command });
  }

  override askToRun(command: string): this {
    this.requestId = randomUUID();
    const permissionRequest = { kind: 'shell', fullCommandText: command };
    return this.run(command).record('permission.requested', { requestId: this.requestId, permissionRequest });
  }

  commandEnds(): this {
    const { requestId } = this;
    if (requestId) this.record('permission.completed', { requestId, result: { kind: 'approved' } });
    this.requestId = null;
    return this.record('tool.execution_complete', { toolCallId: this.callId, success: true });
  }

  ask(message: string, options: string[] = []): this {
    return this.call('ask_user', { message, requestedSchema: { properties: { choice: { enum: options } } } });
  }

  finish(content = 'That is all.'): this {
    return this.reply(content, []).record('assistant.turn_end');
  }

  interrupt(): this {
    return this.record('abort', { reason: 'user_abort' });
  }

  hitLimit(resetsAt: number): this {
    const wait = `Please wait for your limit to reset in ${this.minutesUntil(resetsAt)} minutes.`;
    return this.fail(`You've reached your weekly rate limit. ${wait}`, 'rate_limit');
  }

  fail(message: string, errorType = 'query'): this {
    return this.record('session.error', { errorType, message });
  }

  override exit(): this {
    rmSync(this.lock, { force: true });
    return this.record('session.shutdown').close();
  }

  private call(toolName: string, input: object): this {
    this.callId = randomUUID();
    const call = { toolCallId: this.callId, arguments: input };
    return this.reply('', [{ ...call, name: toolName }]).record('tool.execution_start', { ...call, toolName });
  }

  private reply(content: string, toolRequests: object[]): this {
    const tokens = { inputTokens: 52_000, outputTokens: 900, cacheReadTokens: 46_000, maxPromptTokens: 128_000 };
    const usage = {
      model: MODEL,
      ...tokens,
      interactionType: 'conversation-agent',
      accounting: { usageId: randomUUID() },
    };
    return this.record('session.usage_record', { usage }).record('assistant.message', {
      model: MODEL,
      content,
      toolRequests,
    });
  }

  private record(type: string, data: object = {}): this {
    return this.write({ type, data, id: randomUUID(), timestamp: iso(this.now) });
  }
}

export const writeMadeUp: DemoWriter = (root, options) => new MadeUpCopilot(root, options);
