import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderName } from '../../../core/text.ts';
import { iso } from '../../../core/time.ts';
import type { DemoWriter } from '../demo-writer.ts';
import { MadeUpSession, type SessionOptions } from '../jsonl/made-up-session.ts';

class MadeUpGemini extends MadeUpSession {
  readonly path: string;
  private callId = '';

  constructor(root: string, options: SessionOptions) {
    super(options);
    const startTime = iso(this.now);
    const project = join(root, 'tmp', folderName(this.cwd));
    const name = `session-${startTime.slice(0, 16).replace(':', '-')}-${this.id.slice(0, 8)}.jsonl`;
    this.path = join(project, 'chats', name);
    this.write({ sessionId: this.id, startTime, kind: 'main' });
    writeFileSync(join(project, '.project_root'), this.cwd);
    if (options.title) this.write({ $set: { summary: options.title } });
  }

  prompt(text = 'Fix the cart total'): this {
    return this.say('user', [{ text }]);
  }

  run(command: string): this {
    return this.call('run_shell_command', { command });
  }

  commandEnds(): this {
    return this.say('user', [{ functionResponse: { id: this.callId, response: { output: 'ok' } } }]);
  }

  ask(question: string, options: string[] = []): this {
    return this.call('ask_user', { questions: [{ question, options: options.map((label) => ({ label })) }] });
  }

  finish(text = 'That is all.'): this {
    return this.reply(text);
  }

  interrupt(): this {
    return this.say('info', 'Request cancelled.');
  }

  hitLimit(resetsAt: number): this {
    return this.fail(`You exceeded your current quota.\nSuggested retry after ${this.minutesUntil(resetsAt) * 60}s.`);
  }

  fail(message: string): this {
    return this.say('error', `[API Error: ${message}]`);
  }

  private call(name: string, args: object): this {
    this.callId = randomUUID();
    return this.reply('', [{ id: this.callId, name, args, status: 'scheduled' }]);
  }

  private reply(text: string, toolCalls?: object[]): this {
    const tokens = { input: 45_000, output: 600, cached: 38_000, thoughts: 300, tool: 0, total: 45_900 };
    return this.say('gemini', text, { tokens, model: 'gemini-2.5-pro', toolCalls });
  }

  private say(type: string, content: unknown, fields: object = {}): this {
    return this.write({ id: randomUUID(), timestamp: iso(this.now), type, content, ...fields });
  }
}

export const writeMadeUp: DemoWriter = (root, options) => new MadeUpGemini(root, options);
