import { failure } from '../../core/messages/message.ts';
import { PROVIDERS } from '../providers/index.ts';

/** Throws in a command that an agent runs, which must not answer or prompt itself by accident. */
export async function refuseInsideAgent(): Promise<void> {
  for (const provider of PROVIDERS) {
    const variable = (await provider.answers?.())?.commandVariables.find((name) => process.env[name]);
    if (variable) throw failure({ code: 'inside-agent', provider: provider.id, variable });
  }
}
