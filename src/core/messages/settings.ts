import type { Message, Plain } from './message.ts';

/** `key` is the dotted key of the value. A field that shows its own refusal leaves it out. */
type Rule<Parameters = Plain> = Parameters & { key?: string };

export interface SettingsMessages {
  'bad-value': Rule;
  'must-be-flag': Rule;
  'must-be-text': Rule;
  'text-too-long': Rule<{ most: number }>;
  'must-be-group': Rule;
  'must-be-list': Rule;
  'list-too-long': Rule<{ most: number }>;
  'must-be-one-of': Rule<{ values: string[] }>;
  'must-be-seconds': Rule<{ least: number; most: number }>;
  'must-be-time': Rule;
  'must-be-moment': Rule;
  'must-be-full-path': Rule;
  'must-be-shortcut': Rule;
  'shortcut-in-use': Rule;
  'must-be-ssh-name': Rule;
  'must-be-one-line': Rule;
  'must-be-address': Rule;
  'must-be-token': Rule;
  'must-be-price': Rule;
  'must-have': Rule<{ fields: string[] }>;
  'unknown-key': { key: string };
  'value-ignored': { cause: Message };
  'entry-ignored': { cause: Message };
  'not-json-at': { line: number };
  'not-json': Plain;
  'file-damaged': Plain;
  'keeps-changing': Plain;
  'from-newer-release': { path: string };
  'settings-set-aside': Plain;
  'folder-watched-already': Plain;
  'folder-of-another-agent': { provider: string };
  'triggers-and-pushes-off': Plain;
}
