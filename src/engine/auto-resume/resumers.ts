import type { Resumer } from '../../core/auto-resume/resumer.ts';
import type { View } from '../../core/auto-resume/schedule.ts';
import { failure } from '../../core/messages/message.ts';
import type { ProviderId } from '../../core/snapshot.ts';
import { findProvider, PROVIDERS } from '../providers/index.ts';

export const canResume = (provider: ProviderId): boolean => findProvider(provider)?.resume !== undefined;

export async function resumerOf(provider: ProviderId): Promise<Resumer> {
  const resumer = await findProvider(provider)?.resume?.();
  if (!resumer) throw failure({ code: 'cannot-resume-agent', provider });
  return resumer;
}

export const thisComputer = (): Pick<View, 'programs' | 'isWindows'> => ({
  programs: Object.fromEntries(PROVIDERS.filter(({ resume }) => resume).map(({ id, program }) => [id, program])),
  isWindows: process.platform === 'win32',
});
