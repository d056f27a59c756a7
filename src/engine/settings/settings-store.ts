import { applyEdits, type JSONPath, modify, type ParseError, parse } from 'jsonc-parser';
import { asFields } from '../../core/json.ts';
import type { Message } from '../../core/messages/message.ts';
import { settingsSchema } from '../../core/settings/schema.ts';
import { DEFAULT_SETTINGS, type Home, SETTINGS_VERSION, type Settings } from '../../core/settings/settings.ts';
import type { Problem } from '../../core/snapshot.ts';
import { orNull, readText, realFolder, statOf } from '../../system/files.ts';
import { PROVIDERS } from '../providers/index.ts';
import { JsonStore, type Syntax } from '../store/json-store.ts';
import { SETTINGS_FILE, setAsideSettings } from './settings-file.ts';

function parseLeniently(text: string): { value: unknown; errors: ParseError[] } {
  const errors: ParseError[] = [];
  return { value: parse(text, errors, { allowTrailingComma: true }), errors };
}

/** People edit this file, so it may have comments and trailing commas, and a change leaves the rest as they wrote it. */
const WITH_COMMENTS: Syntax = {
  parse(text) {
    const { value, errors } = parseLeniently(text);
    return errors.length === 0 && asFields(value) === value ? asFields(value) : null;
  },
  edit: (text, edits) =>
    edits.reduce(
      (edited, [path, value]) =>
        applyEdits(
          edited,
          modify(edited, path as JSONPath, value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }),
        ),
      text,
    ),
};

export const settingsStore = new JsonStore<Settings>({
  name: SETTINGS_FILE,
  schema: settingsSchema({ providers: PROVIDERS.map(({ id }) => id), realFolder }),
  empty: DEFAULT_SETTINGS,
  version: SETTINGS_VERSION,
  whenDamaged: 'set-aside',
  syntax: WITH_COMMENTS,
});

/** Where the file stops being JSON. */
export function syntaxFault(): Message {
  const text = orNull(() => readText(settingsStore.path)) ?? '';
  const [error] = parseLeniently(text).errors;
  return error ? { code: 'not-json-at', line: text.slice(0, error.offset).split('\n').length } : { code: 'not-json' };
}

/** Null while the file is damaged, or was set aside for that and has no successor. */
export function storedHomes(): Home[] | null {
  const { value, damage } = settingsStore.read();
  const isSetAside = !statOf(settingsStore.path) && setAsideSettings().length > 0;
  return damage || isSetAside ? null : value.homes;
}

/** What to tell the user of a damaged file that the work set aside. */
async function notingSetAside(work: () => Promise<unknown>): Promise<Problem[]> {
  const earlier = setAsideSettings().map(({ subject }) => subject);
  await work();
  return setAsideSettings().filter(({ subject }) => !earlier.includes(subject));
}

export const setAsideDamagedSettings = (): Promise<Problem[]> =>
  notingSetAside(() => settingsStore.setAsideIfDamaged());

/** Rejects with the rule that a value breaks. `chosenKey` is stored even if it reads as unchanged. */
export const changeSettings = (change: (draft: Settings) => void, chosenKey?: string): Promise<Problem[]> =>
  notingSetAside(() => settingsStore.update(change, chosenKey));
