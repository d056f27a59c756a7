import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { iso } from '../../../core/time.ts';
import type { DemoWriter } from '../demo-writer.ts';
import { MadeUpSession, type SessionOptions } from '../jsonl/made-up-session.ts';

class MadeUpPi extends MadeUpSession {
  readonly path: string;
  private callId = '';

  constructor(root: string, options: SessionOptions) {
    super(options);
    const { id, cwd } = this;
    const timestamp = iso(this.now);
    const folder = `-${cwd.replace(/[/\\:]/g, '-')}--`;
    this.path = join(root, 'sessions', folder.replace(/^-+/, '--'), `${timestamp.replace(/[:.]/g, '-')}_${id}.jsonl`);
    this.write({ type: 'session', version: 3, id, timestamp, cwd });
    if (options.title) this.record('session_info', { name: options.title });
  }

  prompt(text = 'Fix the cart total'): this {
    return this.say({ role: 'user', content: [{ type: 'text', text }] });
  }

  run(command: string): this {
    return this.call('bash', { command });
  }

  commandEnds(): this {
    return this.say({ role: 'toolResult', toolCallId: this.callId, content: [{ type: 'text', text: 'ok' }] });
  }

  /** It has no tool for questions, so the model ends its turn with one. */
  ask(question: string): this {
    return this.finish(question);
  }

  finish(text = 'That is all.'): this {
    return this.reply('stop', [{ type: 'text', text }]);
  }

  interrupt(): this {
    return this.reply('aborted', []);
  }

  hitLimit(resetsAt: number): this {
    return this.fail(
      `You have hit your ChatGPT usage limit (plus plan). Try again in ~${this.minutesUntil(resetsAt)} min.`,
    );
  }

  fail(errorMessage: string): this {
    return this.reply('error', [], { errorMessage });
  }

  private call(name: string, input: object): this {
    this.callId = randomUUID();
    return this.reply('toolUse', [{ type: 'toolCall', id: this.callId, name, arguments: input }]);
  }

  private reply(stopReason: string, content: object[], fields: object = {}): this {
    const usage = content.length > 0 ? { input: 3000, output: 700, cacheRead: 40_000, cacheWrite: 0 } : undefined;
    const model = { provider: 'openai', model: 'gpt-5' };
    return this.say({ role: 'assistant', content, ...model, usage, stopReason, durationMs: 900, ...fields });
  }

  private say(message: object): this {
    return this.record('message', { message });
  }

  private record(type: string, fields: object): this {
    return this.write({ type, id: randomUUID().slice(0, 8), timestamp: iso(this.now), ...fields });
  }
}

export const writeMadeUp: DemoWriter = (root, options) => new MadeUpPi(root, options);
