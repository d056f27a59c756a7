import type { Settings } from '../core/settings/settings.ts';
import type { Hub } from '../engine/hub.ts';
import { setLaunchAtLogin } from './os/login-item.ts';
import { setShortcut } from './os/shortcut.ts';
import type { Reporter } from './problems.ts';
import { speak } from './words.ts';

function follow<Key extends keyof Settings>(hub: Hub, key: Key, apply: (value: Settings[Key]) => unknown): void {
  let applied = hub.settings[key];
  apply(applied);
  hub.on('settings', () => {
    if (hub.settings[key] === applied) return;
    applied = hub.settings[key];
    apply(applied);
  });
}

/** Applies the settings that the app itself carries out, now and whenever they change, here or through the command. */
export function followSettings(hub: Hub, reporting: Reporter, onShortcut: () => void): void {
  // Whatever holds words is drawn again at a change of settings, so that is told once more when the new words are in.
  follow(hub, 'language', (language) =>
    hub.inBackground(speak(language).then((isNew) => isNew && hub.emit('settings', hub.settings))),
  );
  follow(hub, 'launchAtLogin', (enabled) =>
    reporting({ code: 'app-part', part: 'launch-at-login' }, () => setLaunchAtLogin(enabled)),
  );
  follow(hub, 'shortcut', (keys) =>
    reporting({ code: 'app-part', part: 'shortcut' }, () => setShortcut(keys, onShortcut)),
  );
}
