import { failure } from '../../core/messages/message.ts';
import { PROVIDERS } from '../providers/index.ts';

/** Throws in a command that an agent runs, which must not answer or prompt itself by accident. */
export function refuseInsideAgent(): void {
  for (const { id, commandVariable: variable } of PROVIDERS) {
    if (variable && process.env[variable]) throw failure({ code: 'inside-agent', provider: id, variable });
  }
}
