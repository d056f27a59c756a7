import type { SettingsMessages } from '../../../core/messages/settings.ts';
import type { Format, Sentences } from '../format.ts';

export default ({ say, number, providerName }: Format) => ({
  messages: {
    'bad-value': ({ key = 'This' }) => `${key} has a value that this release does not understand`,
    'must-be-flag': ({ key = 'This' }) => `${key} must be true or false`,
    'must-be-text': ({ key = 'This' }) => `${key} must be text`,
    'text-too-long': ({ key = 'This', most }) => `${key} must be at most ${number(most)} characters`,
    'must-be-group': ({ key = 'This' }) => `${key} must be a group of settings`,
    'must-be-list': ({ key = 'This' }) => `${key} must be a list`,
    'list-too-long': ({ key = 'This', most }) => `${key} must have at most ${number(most)} entries`,
    'must-be-one-of': ({ key = 'This', values }) => `${key} must be one of ${values.join(', ')}`,
    'must-be-seconds': ({ key = 'This', least, most }) =>
      `${key} must be a number of seconds from ${number(least)} to ${number(most)}, or a duration such as 90m or 2h`,
    'must-be-time': ({ key = 'This' }) => `${key} must be a time such as 22:00 or 10pm`,
    'must-be-moment': ({ key = 'This' }) => `${key} must be an ISO 8601 time, or null`,
    'must-be-full-path': ({ key = 'This' }) => `${key} must be a full path`,
    'must-be-shortcut': ({ key = 'This' }) => `${key} must be a key combination such as Alt+Shift+I, or empty`,
    'shortcut-in-use': ({ key = 'This' }) =>
      `${key} would take those keys from every other app. Add Alt or Shift, as in Alt+Shift+I`,
    'must-be-ssh-name': ({ key = 'This' }) =>
      `${key} must be a name that ssh takes, such as user@server, with no options. For a port, write ssh://server:2222`,
    'must-be-one-line': ({ key = 'This' }) => `${key} must be one line`,
    'must-be-address': ({ key = 'This' }) => `${key} must be an http or https address, or empty`,
    'must-be-token': ({ key = 'This' }) => `${key} must be printable ASCII with no spaces`,
    'must-be-price': ({ key = 'This' }) => `${key} must be US dollars for a million tokens, such as 3 or 0.25`,
    'must-have': ({ key = 'This', fields }) => `${key} must have these fields: ${fields.join(', ')}`,
    'unknown-key': ({ key }) => `${key} is not a setting`,
    'value-ignored': ({ cause }) => `${say(cause)}, so its default is used`,
    'entry-ignored': ({ cause }) => `${say(cause)}, so that entry is not used`,
    'not-json': () => 'Ignored, because it is not valid JSON in UTF-8',
    'file-damaged': () => 'it is not valid JSON in UTF-8. Repair it, or move it away',
    'keeps-changing': () => 'another program keeps changing it',
    'from-newer-release': ({ path }) => `${path} is from a newer Agent Island; update this one to change it`,
    'settings-set-aside': () => 'The settings file was not valid JSON. It was moved here, and the defaults are used',
    'folder-watched-already': () => 'That folder is watched already.',
    'folder-of-another-agent': ({ provider }) => `That folder belongs to ${providerName(provider)}. Add it there.`,
    'triggers-and-pushes-off': () => 'Triggers and pushes are off',
  } satisfies Sentences<SettingsMessages>,
});
