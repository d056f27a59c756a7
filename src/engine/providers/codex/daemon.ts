import type { Socket } from 'node:net';
import WebSocket from 'ws';
import { version } from '../../../../package.json';
import { asFields, type Fields, parseFields } from '../../../core/json.ts';
import { SECOND } from '../../../core/time.ts';
import { connectToDaemon, usesProxy } from './daemon-transport.ts';

const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;

/**
 * The daemon takes its originator and user agent from its clients' names, for every session
 * it runs. This name is on its list of clients that change neither.
 */
const CLIENT_NAME = 'codex_app_server_daemon';

/** Hears the daemon's notifications, and its requests to its clients. */
type Listener = (message: Fields) => void;

/** One connection to Codex's daemon. After any failure it is closed, and every request gives null. */
export class DaemonClient {
  private readonly socket: WebSocket;
  private readonly waiting = new Map<unknown, (result: Fields | null) => void>();
  private readonly ready: Promise<boolean>;
  private nextId = 1;
  private readonly listeners: Listener[] = [];
  private readonly timeLimit: number;
  isClosed = false;
  /** A daemon was there, whether or not it still is. */
  hasAnswered = false;

  /**
   * `onChange` is called when a thread's status changes, and when the connection is lost.
   * A client with a `listener` is one that reads requests.
   */
  constructor(root: string, onChange: () => void = () => {}, listener?: Listener) {
    if (listener) this.listen(listener);
    // A state waits for each reply to any other client, unless a program has to be started first.
    this.timeLimit = listener || usesProxy() ? 5 * SECOND : SECOND;
    this.socket = new WebSocket('ws://localhost/', {
      createConnection: () => connectToDaemon(root) as Socket,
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
      if (message.method) for (const each of this.listeners) each(message);
      else this.waiting.get(message.id)?.(message.error ? null : asFields(message.result));
    });
    this.ready = this.introduce();
  }

  async request(method: string, params: object): Promise<Fields | null> {
    return (await this.ready) ? this.send(method, params) : null;
  }

  listen(listener: Listener): void {
    this.listeners.push(listener);
  }

  /** Answers a request of the daemon's. */
  reply(id: unknown, result: Fields): void {
    if (!this.isClosed) this.socket.send(JSON.stringify({ id, result }));
  }

  close(): void {
    this.isClosed = true;
    this.socket.terminate();
    for (const answer of this.waiting.values()) answer(null);
  }

  private async introduce(): Promise<boolean> {
    // Without this the daemon leaves out of a request what further permissions it would grant.
    const capabilities = this.listeners.length > 0 ? { experimentalApi: true } : undefined;
    const isKnown =
      (await this.answerTo('open')) &&
      (await this.send('initialize', { clientInfo: { name: CLIENT_NAME, version }, capabilities }));
    if (isKnown) this.socket.send(JSON.stringify({ method: 'initialized' }));
    else this.close();
    this.hasAnswered = Boolean(isKnown);
    return this.hasAnswered;
  }

  private async send(method: string, params: object): Promise<Fields | null> {
    if (this.isClosed) return null;
    const id = this.nextId++;
    this.socket.send(JSON.stringify({ id, method, params }));
    return this.answerTo(id);
  }

  private answerTo(id: unknown): Promise<Fields | null> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.close(), this.timeLimit);
      this.waiting.set(id, (result) => {
        clearTimeout(timer);
        this.waiting.delete(id);
        resolve(result);
      });
    });
  }
}
