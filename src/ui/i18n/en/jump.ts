import type { JumpMessages } from '../../../core/messages/jump.ts';
import type { Format, Sentences } from '../format.ts';

const named = (title: string): string => (title ? `“${title}”` : 'the new session');

/** A program's own words may lack a full stop. */
const closed = (sentence: string): string => (/[.!?]$/.test(sentence) ? sentence : `${sentence}.`);

export default ({ say, number, providerName }: Format) => ({
  messages: {
    jumped: ({ title }) => `Jumped to ${named(title)}.`,
    'jumped-unconfirmed': ({ title, provider }) =>
      `Went to the only ${providerName(provider)} terminal that may show ${named(title)}. Check that it does.`,
    'jumped-to-process': ({ title, provider }) =>
      `Went to the ${providerName(provider)} terminal that ran ${named(title)}. It may show another session now.`,
    'raised-window': ({ title }) => `Brought its window forward. Look for ${named(title)}.`,
    'raised-app': ({ title }) => `Brought its app forward. Look for ${named(title)}.`,
    'raised-named-app': ({ title, app }) => `Brought ${app} forward. Look for ${named(title)}.`,
    'tab-not-selected': ({ title, cause }) =>
      `Could not select its tab. Look for ${named(title)}. ${closed(say(cause))}`,
    'pane-selected-only': ({ terminal }) =>
      `Selected its pane in ${terminal}, but could not bring that window forward.`,
    'terminals-tied': ({ title, provider, count }) =>
      `It is in one of ${number(count)} ${providerName(provider)} terminals that cannot be told apart. Look for ${named(title)}.`,
    'runs-on-host': ({ title, host }) => `It runs on ${host}. Look for ${named(title)}.`,
    'jump-closed': () => 'That session is closed.',
    'no-terminal': () => 'No terminal was found that shows this session.',
    'process-unknown': ({ title }) =>
      `It is not known which process has this session open, if any. Look for ${named(title)}.`,
    'jump-failed': ({ cause }) => `Could not reach it. ${say(cause)}`,

    'automation-refused': ({ terminal }) =>
      `macOS does not allow control of ${terminal}. Allow it in System Settings > Privacy & Security > Automation.`,
    'automation-not-asked': ({ terminal }) => `macOS has not yet been asked to allow control of ${terminal}.`,
    'no-such-tab': ({ terminal }) => `No tab of ${terminal} has this session.`,
    'tabs-tied': ({ terminal, count }) => `${number(count)} tabs of ${terminal} are in that folder.`,
    'kitty-control-off': () => "kitty's remote control is off. Set allow_remote_control and listen_on in kitty.conf.",
    'tmux-detached': ({ command }) => `It is in tmux, and no terminal is attached to it. Run: ${command}`,
    'tmux-takes-no-keys': () => 'The tmux pane is in copy mode, or synchronized with others.',
    'cannot-type-control': () => 'A line break or other control character cannot be typed.',
    'no-window': () => 'No window on this desktop belongs to it.',
    'windows-tied': ({ count }) => `It is in one of ${number(count)} windows that cannot be told apart.`,
    'wayland-raises-nothing': () => 'Wayland lets no app bring another forward.',
    'window-tool-missing': () => 'To bring a window forward, it takes wmctrl or xdotool.',
    'raise-refused': () => 'Windows refused to bring its window forward.',
    'raise-restricted': () =>
      "This PC's policy keeps PowerShell in Constrained Language Mode, in which it cannot bring a window forward.",
    'window-search-failed': () => 'PowerShell could not look for its window.',

    'no-session-matches': ({ wanted }) => `No session matches "${wanted}". \`agent-island status\` lists them.`,
    'several-sessions-match': ({ wanted, count, candidates }) => {
      const names = candidates.map(({ title, place, id }) => `${named(title)} (${place ? `${place}, ` : ''}id ${id})`);
      return `"${wanted}" matches ${number(count)} sessions. Name one of: ${names.join('; ')}`;
    },
  } satisfies Sentences<JumpMessages>,
});
