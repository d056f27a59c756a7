import { randomUUID } from 'node:crypto';
import { type PushMessage, type PushSettings, pushRequest } from '../../core/alerts/push-request.ts';
import { failure, type Message } from '../../core/messages/message.ts';
import { SECOND } from '../../core/time.ts';

const TIME_LIMIT = 15 * SECOND;

/** In our own words: an error's text can quote the address, which is a secret. */
interface PushFailure {
  cause: Message;
  mayPass: boolean;
}

const NETWORK_CAUSES: Record<string, Message> = {
  ECONNREFUSED: { code: 'push-connection-refused' },
  ENOTFOUND: { code: 'push-name-not-found' },
  EAI_AGAIN: { code: 'push-lookup-failed' },
};

function statusFailure(status: number): PushFailure {
  const mayPass = status >= 500 || status === 408 || status === 429;
  if (mayPass) return { cause: { code: 'push-server-failing', status }, mayPass };
  if (status < 400) return { cause: { code: 'push-redirected' }, mayPass };
  return { cause: { code: status === 401 || status === 403 ? 'push-token-refused' : 'push-refused', status }, mayPass };
}

function networkFailure(error: Error): PushFailure {
  const errno = String((error.cause as NodeJS.ErrnoException | undefined)?.code ?? '');
  if (/CERT|TLS|SSL|SIGNATURE/.test(errno)) return { cause: { code: 'push-not-secure', errno }, mayPass: true };
  const usual: Message = { code: error.name === 'TimeoutError' ? 'push-timed-out' : 'push-unreachable' };
  return { cause: NETWORK_CAUSES[errno] ?? usual, mayPass: true };
}

/** Null once the server has taken it. */
export async function sendPush(settings: PushSettings, message: PushMessage, id: string): Promise<PushFailure | null> {
  try {
    const { url, ...request } = pushRequest(settings, message, id);
    // Following a redirect would turn the POST into a GET that succeeds, with nothing delivered.
    const response = await fetch(url, {
      ...request,
      method: 'POST',
      redirect: 'manual',
      signal: AbortSignal.timeout(TIME_LIMIT),
    });
    response.body?.cancel().catch(() => {});
    return response.ok ? null : statusFailure(response.status);
  } catch (error) {
    return networkFailure(error as Error);
  }
}

/** Tries once, whatever the mutes. Rejects with the cause. */
export async function sendTestPush(settings: PushSettings, message: PushMessage): Promise<void> {
  if (!settings.url) throw failure({ code: 'push-no-address' });
  const failed = await sendPush(settings, message, randomUUID());
  if (failed) throw failure({ code: 'push-test-failed', cause: failed.cause });
}
