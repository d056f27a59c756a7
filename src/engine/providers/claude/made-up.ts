import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { iso, SECOND } from '../../../core/time.ts';
import type { DemoWriter } from '../demo-writer.ts';
import { MadeUpSession, type SessionOptions } from '../jsonl/made-up-session.ts';

let registered = 0;

/** With a `pid` it also keeps a registry entry, and counts as open for as long as that process runs. */
export class MadeUpClaude extends MadeUpSession {
  readonly path: string;
  private readonly entry: string;
  private callId = '';

  constructor(
    root: string,
    protected override readonly options: SessionOptions & { pid?: number; headless?: boolean } = {},
  ) {
    super(options);
    this.path = join(root, 'projects', this.cwd.replace(/[^A-Za-z0-9]/g, '-'), `${this.id}.jsonl`);
    // Several made-up sessions share one process, so an entry cannot be named after its pid.
    this.entry = join(root, 'sessions', `${options.pid}${++registered}.json`);
    this.report('idle');
  }

  prompt(text = 'Fix the checkout race'): this {
    this.report('busy').say('user', { content: text });
    return this.options.title ? this.write({ type: 'ai-title', aiTitle: this.options.title }) : this;
  }

  run(command: string): this {
    return this.call('Bash', { command });
  }

  askToRun(command: string): this {
    return this.run(command).report('waiting', 'permission prompt');
  }

  commandEnds(): this {
    return this.report('busy').say('user', {
      content: [{ type: 'tool_result', tool_use_id: this.callId, content: 'ok' }],
    });
  }

  ask(question: string, options: string[] = []): this {
    return this.call('AskUserQuestion', {
      questions: [{ question, options: options.map((label) => ({ label })) }],
    }).report('waiting', 'input needed');
  }

  finish(text = 'That is all.'): this {
    return this.reply({ type: 'text', text }, 'end_turn').report('idle');
  }

  interrupt(): this {
    return this.say('user', { content: '[Request interrupted by user]' }).report('idle');
  }

  hitLimit(resetsAt: number): this {
    const quotaLimits = { status: 'rejected', resetsAt: Math.round(resetsAt / SECOND), rateLimitType: 'five_hour' };
    return this.fail("You've hit your 5-hour limit", { error: 'rate_limit', quotaLimits });
  }

  fail(text: string, fields: object = { error: 'server_error' }): this {
    return this.reply({ type: 'text', text }, 'stop_sequence', { isApiErrorMessage: true, ...fields }).report('idle');
  }

  exit(): this {
    rmSync(this.entry, { force: true });
    return this.close();
  }

  report(status: string, waitingFor?: string): this {
    const { pid } = this.options;
    if (pid === undefined) return this;
    mkdirSync(dirname(this.entry), { recursive: true });
    writeFileSync(
      this.entry,
      JSON.stringify({ pid, ...this.whereabouts, status, waitingFor, statusUpdatedAt: this.now }),
    );
    return this;
  }

  private get whereabouts(): object {
    const { pid, headless, branch = 'main' } = this.options;
    // A session that names no version is not expected in the registry.
    const version = pid === undefined ? undefined : '2.1.358';
    return { sessionId: this.id, cwd: this.cwd, version, gitBranch: branch, entrypoint: headless ? 'sdk-cli' : 'cli' };
  }

  private call(name: string, input: object): this {
    this.callId = randomUUID();
    return this.reply({ type: 'tool_use', id: this.callId, name, input }, 'tool_use');
  }

  private reply(block: object, stop: string, fields: object = {}): this {
    const usage = {
      input_tokens: 900,
      output_tokens: 1400,
      cache_creation_input_tokens: 6000,
      cache_read_input_tokens: 80_000,
    };
    const model = 'isApiErrorMessage' in fields ? { model: '<synthetic>' } : { model: 'claude-sonnet-4-5', usage };
    return this.say('assistant', { id: randomUUID(), ...model, content: [block], stop_reason: stop }, fields);
  }

  private say(type: string, message: object, fields: object = {}): this {
    const stamp = { uuid: randomUUID(), timestamp: iso(this.now) };
    return this.write({
      isSidechain: false,
      type,
      message: { role: type, ...message },
      ...fields,
      ...stamp,
      ...this.whereabouts,
    });
  }
}

export const writeMadeUp: DemoWriter = (root, options) => new MadeUpClaude(root, { ...options, pid: process.pid });
