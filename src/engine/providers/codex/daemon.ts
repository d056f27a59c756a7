import { connect } from 'node:net';
import { join } from 'node:path';
import WebSocket from 'ws';
import { version } from '../../../../package.json';
import { asFields, type Fields, parseFields } from '../../../core/json.ts';

const TIME_LIMIT = 1000;
const MAX_MESSAGE_BYTES = 8 * 1024 * 1024;

/**
 * The daemon takes its originator and user agent from its clients' names, for every session
 * it runs. This name is on its list of clients that change neither.
 */
const CLIENT_NAME = 'codex_app_server_daemon';

/** One connection to Codex's daemon. After any failure it is closed, and every request gives null. */
export class DaemonClient {
  private readonly socket: WebSocket;
  private readonly waiting = new Map<unknown, (result: Fields | null) => void>();
  private readonly ready: Promise<boolean>;
  private nextId = 1;
  isClosed = false;

  /** `onChange` is called when a thread's status changes, and when the connection is lost. */
  constructor(root: string, onChange: () => void = () => {}) {
    const path = join(root, 'app-server-control', 'app-server-control.sock');
    this.socket = new WebSocket('ws://localhost/', {
      createConnection: () => connect(path),
      perMessageDeflate: false,
      maxPayload: MAX_MESSAGE_BYTES,
    });
    this.socket.on('error', () => this.close());
    this.socket.on('close', () => {
      if (!this.isClosed) onChange();
      this.close();
    });
    this.socket.on('open', () => this.waiting.get('open')?.({}));
    this.socket.on('message', (data) => {
      const message = parseFields(String(data)) ?? {};
      if (message.method === 'thread/status/changed') onChange();
      else if (!message.method) this.waiting.get(message.id)?.(message.error ? null : asFields(message.result));
    });
    this.ready = this.introduce();
  }

  async request(method: string, params: object): Promise<Fields | null> {
    return (await this.ready) ? this.send(method, params) : null;
  }

  close(): void {
    this.isClosed = true;
    this.socket.terminate();
    for (const answer of this.waiting.values()) answer(null);
  }

  private async introduce(): Promise<boolean> {
    const isKnown =
      (await this.answerTo('open')) && (await this.send('initialize', { clientInfo: { name: CLIENT_NAME, version } }));
    if (isKnown) this.socket.send(JSON.stringify({ method: 'initialized' }));
    else this.close();
    return Boolean(isKnown);
  }

  private async send(method: string, params: object): Promise<Fields | null> {
    if (this.isClosed) return null;
    const id = this.nextId++;
    this.socket.send(JSON.stringify({ id, method, params }));
    return this.answerTo(id);
  }

  private answerTo(id: unknown): Promise<Fields | null> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.close(), TIME_LIMIT);
      this.waiting.set(id, (result) => {
        clearTimeout(timer);
        this.waiting.delete(id);
        resolve(result);
      });
    });
  }
}
