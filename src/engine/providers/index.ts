import type { ProviderId, ProviderInfo } from '../../core/snapshot.ts';
import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';
import { copilot } from './copilot/index.ts';
import { gemini } from './gemini/index.ts';
import { opencode } from './opencode/index.ts';
import { pi } from './pi/index.ts';
import type { Provider } from './provider.ts';

export const PROVIDERS: Provider[] = [claude, codex, copilot, opencode, gemini, pi];

export const findProvider = (id: ProviderId): Provider | undefined => PROVIDERS.find((provider) => provider.id === id);

/** For the id of a source or a session that this process has read itself. */
export const providerOf = (id: ProviderId): Provider => findProvider(id) as Provider;

export const providerInfos = (): ProviderInfo[] =>
  PROVIDERS.map(({ id, name, mark, answers, resume, reopen, statusLine }) => ({
    id,
    name,
    mark,
    canAnswer: answers !== undefined,
    canResume: resume !== undefined,
    needsStatusLine: statusLine !== undefined,
    canReopen: reopen !== undefined,
  }));
