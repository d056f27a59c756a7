import type { PlatformMessages } from '../../../core/messages/platform.ts';
import type { Format, Sentences } from '../format.ts';

export default ({ list }: Format) => ({
  messages: {
    'program-missing': ({ program }) => `${program} is not installed`,
    'program-silent': ({ program }) => `${program} did not answer`,
    'program-failed': ({ program }) => `${program} failed`,
    'app-cannot-start': () => 'Agent Island could not start',
    'command-installed': ({ path }) => `Installed as ${path}.`,
    'command-installed-off-path': ({ folder }) => `Installed. Add ${folder} to your PATH to use it.`,
    'command-name-taken': ({ path }) => `${path} is there already, and was left alone.`,
    'login-item-needs-installed-app': () => 'On macOS only the installed app can open at login.',
    'login-item-needs-approval': () => 'Allow Agent Island under Login Items in System Settings.',
    'login-item-not-in-demo': () => 'The demo leaves your login items alone.',
    'shortcut-not-keys': ({ keys }) => `“${keys}” is not a key combination.`,
    'shortcut-taken': ({ keys }) => `${keys} is taken by another app, or this desktop allows no shortcuts.`,
    'no-sound-player': ({ tried }) => `No sound could be played. Tried ${list(tried)}.`,
  } satisfies Sentences<PlatformMessages>,
  trialNotification: 'This is how an alert looks.',
});
