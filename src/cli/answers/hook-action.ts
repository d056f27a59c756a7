import { ledgerFile } from '../../engine/auto-resume/ledger-file.ts';
import { providerOf } from '../../engine/providers/index.ts';
import { rootOf } from '../../engine/providers/sources.ts';
import { signatureOf, statOf } from '../../system/files.ts';

let known = { signature: '', sessionIds: new Set<string>() };

/** A hook may ask for days, and most people have no trigger at all. */
async function hasTrigger(sessionId: string): Promise<boolean> {
  const signature = signatureOf(statOf(ledgerFile()));
  if (signature !== known.signature) {
    const { triggers } = (await import('../../engine/auto-resume/store.ts')).readLedger();
    known = { signature, sessionIds: new Set(triggers.filter(({ enabled }) => enabled).map((each) => each.sessionId)) };
  }
  return known.sessionIds.has(sessionId);
}

/** What an agent's plugin starts. Whatever goes wrong, the agent must go on as if there were no plugin. */
export async function hookAction(providerId: string, hook: string, dataFolder: string): Promise<void> {
  process.env.AGENT_ISLAND_HOME = dataFolder.trimEnd();
  try {
    const provider = providerOf(providerId);
    process.exitCode = await (await provider.answers?.())?.plugin?.runHook(hook, rootOf(provider), { hasTrigger });
  } catch {
    process.exitCode = 0;
  }
}
