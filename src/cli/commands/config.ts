import type { Command } from 'commander';
import { getProperty, setProperty } from 'dot-prop';
import type { Settings } from '../../core/settings/settings.ts';
import { DEFAULT_SETTINGS, SETTING_KEYS, SETTINGS_VERSION } from '../../core/settings/settings.ts';
import { plainLine } from '../../core/text.ts';
import { loadSettings } from '../../engine/settings/settings-file.ts';
import { printJson } from '../views/json-output.ts';
import { warn } from '../views/problems.ts';

/** Whoever knows an ntfy topic can read it, so the address is as secret as the token. */
const SECRETS = ['push.url', 'push.token'];
const FLAGS: Record<string, boolean> = { true: true, yes: true, on: true, false: false, no: false, off: false };

async function read(): Promise<Settings> {
  const { settings, problems } = await loadSettings();
  warn(problems);
  return settings;
}

function keyNamed(name: string, allowGroup: boolean): string {
  const wanted = name.trim().toLowerCase();
  const key = SETTING_KEYS.find(
    (known) => known.toLowerCase() === wanted || (allowGroup && known.toLowerCase().startsWith(`${wanted}.`)),
  );
  if (!key) throw new Error(`${name} is not a setting. \`agent-island config list\` names them all.`);
  return key.slice(0, wanted.length);
}

/** Reads what was typed as the kind of value that the key holds, and leaves refusing it to the schema. */
function valueFor(key: string, typed: string): unknown {
  const usual: unknown = getProperty(DEFAULT_SETTINGS, key);
  const text = typed.trim();
  if (typeof usual === 'string' || typeof usual === 'number') return typed;
  if (typeof usual === 'boolean') return FLAGS[text.toLowerCase()] ?? text;
  try {
    return JSON.parse(text);
  } catch {
    if (!Array.isArray(usual) || /^[[{]/.test(text)) return text;
    return text.split(',').filter(Boolean);
  }
}

async function get(name: string): Promise<void> {
  const value: unknown = getProperty(await read(), keyNamed(name, true));
  if (typeof value === 'string') console.log(plainLine(value, 5000));
  else printJson(value);
}

async function set(name: string, typed: string): Promise<void> {
  const key = keyNamed(name, false);
  const { changeSettings } = await import('../../engine/settings/settings-store.ts');
  warn(await changeSettings((draft) => void setProperty(draft, key, valueFor(key, typed)), key));
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const settings = structuredClone(await read());
  for (const key of SECRETS) if (getProperty(settings, key)) setProperty(settings, key, '(hidden)');
  if (json) return printJson({ version: SETTINGS_VERSION, ...settings });
  for (const key of SETTING_KEYS) {
    process.stdout.write(`${key} = `);
    printJson(getProperty(settings, key));
  }
}

export default function config(program: Command): void {
  const command = program.command('config').description('read and change settings');
  command
    .command('get')
    .description('print one setting')
    .argument('<key>', 'a dotted key, such as sounds.stalled')
    .action(get);
  command
    .command('set')
    .description('change one setting; a running app picks it up')
    .argument('<key>')
    .argument('<value>', 'a list is JSON, or words with commas between')
    .action(set);
  command
    .command('list')
    .description('print every setting, with secrets hidden')
    .option('--json', 'print them as JSON')
    .action(list);
}
