import type { Transcript } from '../../core/report/sessions.ts';
import type { History } from '../providers/history.ts';
import { providerOf } from '../providers/index.ts';

const loaded = new Map<string, Promise<History> | undefined>();

/** The history that listed a transcript. */
export function historyOf({ source: { provider } }: Transcript): Promise<History> {
  if (!loaded.has(provider)) loaded.set(provider, providerOf(provider).history?.());
  return loaded.get(provider) as Promise<History>;
}
