import { randomUUID } from 'node:crypto';
import { type PushMessage, type PushSettings, pushRequest } from '../../core/alerts/push-request.ts';
import { SECOND } from '../../core/time.ts';

const TIME_LIMIT = 15 * SECOND;

/** In our own words: an error's text can quote the address, which is a secret. */
interface PushFailure {
  cause: string;
  mayPass: boolean;
}

const NETWORK_CAUSES: Record<string, string> = {
  ECONNREFUSED: 'the server refused the connection',
  ENOTFOUND: "the server's name was not found",
  EAI_AGAIN: "the server's name could not be looked up",
};

function statusFailure(status: number): PushFailure {
  const mayPass = status >= 500 || status === 408 || status === 429;
  if (mayPass) return { cause: `the server is busy or failing (HTTP ${status})`, mayPass };
  if (status < 400) return { cause: 'the address redirects; give the final one', mayPass };
  if (status === 401 || status === 403) return { cause: `the token is missing or refused (HTTP ${status})`, mayPass };
  return {
    cause: `the server refused it (HTTP ${status}); check the address, with its topic, and the format`,
    mayPass,
  };
}

function networkFailure(error: Error): PushFailure {
  const code = String((error.cause as NodeJS.ErrnoException | undefined)?.code ?? '');
  if (/CERT|TLS|SSL|SIGNATURE/.test(code))
    return { cause: `no secure connection could be made (${code})`, mayPass: true };
  const usual = error.name === 'TimeoutError' ? 'the server did not answer in time' : 'the server could not be reached';
  return { cause: NETWORK_CAUSES[code] ?? usual, mayPass: true };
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
  if (!settings.url) throw new Error('No address is set yet.');
  const failure = await sendPush(settings, message, randomUUID());
  if (failure) throw new Error(`The test was not sent: ${failure.cause}.`);
}
