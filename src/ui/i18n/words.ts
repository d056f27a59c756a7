import type { Message } from '../../core/messages/message.ts';
import type { ProviderInfo } from '../../core/snapshot.ts';
import type { Format, LocaleFormat } from './format.ts';
import type { Catalogue, Language } from './languages/en.ts';

/** One language's catalogue, and the means to write times, numbers and messages in it. */
export type Words = Catalogue & Format;

export function wordsOf(
  language: Language,
  locale: LocaleFormat,
  providers: Pick<ProviderInfo, 'id' | 'name'>[],
): Words {
  const format: Format = {
    ...locale,
    providerName: (id) => providers.find((provider) => provider.id === id)?.name ?? id,
    say: (message) =>
      typeof message === 'string' ? message : (sentences[message.code] as (message: Message) => string)(message),
  };
  const catalogue = language(format);
  const sentences = Object.assign({}, ...Object.values(catalogue).map(({ messages }) => messages));
  return { ...catalogue, ...format };
}
