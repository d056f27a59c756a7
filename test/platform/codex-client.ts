import type { ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';

/** Drives `codex app-server` as an editor does, and opens one thread. */
export async function openThread(server: ChildProcess, cwd: string) {
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  const send = (message: object) => server.stdin.write(`${JSON.stringify(message)}\n`);
  async function receive(isWanted) {
    for (;;) {
      const { value, done } = await lines.next();
      if (done) throw new Error('Codex ended.');
      const message = JSON.parse(value);
      if (message.error) throw new Error(`Codex refused: ${message.error.message}`);
      if (isWanted(message)) return message;
    }
  }
  async function request(method: string, params: object) {
    send({ id: method, method, params });
    return (await receive(({ id }) => id === method)).result;
  }

  await request('initialize', { clientInfo: { name: 'codex_vscode', version: '1' } });
  send({ method: 'initialized' });
  const { thread } = await request('thread/start', { cwd, approvalPolicy: 'on-request', sandbox: 'read-only' });
  return {
    id: thread.id as string,
    prompt: (text: string) => request('turn/start', { threadId: thread.id, input: [{ type: 'text', text }] }),
    /** Resolves once Codex asks for an approval, with a way to answer. */
    async approval() {
      const { id } = await receive(({ method }) => method?.endsWith('/requestApproval'));
      return (decision: string) => send({ id, result: { decision } });
    },
  };
}
