import { type ProviderId, sourceAt } from '../../core/snapshot.ts';
import { PROVIDERS } from './index.ts';

/** The providers that have sessions in a folder, to catch one that is added under the wrong agent. */
export async function providersWithSessionsIn(root: string): Promise<ProviderId[]> {
  const counts = PROVIDERS.map(async (provider) => {
    const store = provider.openSessions(sourceAt(provider.id, root));
    const found = await store.find(() => true).finally(() => store.close());
    return found.length > 0 ? [provider.id] : [];
  });
  return (await Promise.all(counts)).flat();
}
