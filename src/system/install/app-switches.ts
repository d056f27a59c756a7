/** Names a file in which the app answers the command that started it, with one piece of JSON. */
export const REPLY_SWITCH = 'reply-to';

/** The app only tries the desktop, and replies with its findings. */
export const TRIAL_SWITCH = 'try-desktop';

export type StartReply = 'started' | 'already-running';

/** Under native Wayland no window can place itself, so the app runs on XWayland wherever there is one. */
export const displaySwitches = (): string[] =>
  process.platform === 'linux' && process.env.DISPLAY ? ['--ozone-platform=x11'] : [];
