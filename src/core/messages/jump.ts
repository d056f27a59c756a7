import type { Message, Plain } from './message.ts';

/** A session's title, which is empty while it has none. */
interface Titled {
  title: string;
}

/** How far a jump got. */
interface Outcomes {
  jumped: Titled;
  'jumped-unconfirmed': Titled & { provider: string };
  'jumped-to-process': Titled & { provider: string };
  'raised-window': Titled;
  'raised-app': Titled;
  'raised-named-app': Titled & { app: string };
  'tab-not-selected': Titled & { cause: Message };
  'pane-selected-only': { terminal: string };
  'terminals-tied': Titled & { provider: string; count: number };
  'runs-on-host': Titled & { host: string };
  'jump-closed': Plain;
  'no-terminal': Plain;
  'process-unknown': Titled;
  'jump-failed': { cause: Message };
}

/** What a terminal or the desktop can fail with. */
interface Obstacles {
  'automation-refused': { terminal: string };
  'automation-not-asked': { terminal: string };
  'no-such-tab': { terminal: string };
  'tabs-tied': { terminal: string; count: number };
  'kitty-control-off': Plain;
  'tmux-detached': { command: string };
  'tmux-takes-no-keys': Plain;
  'cannot-type-control': Plain;
  'no-window': Plain;
  'windows-tied': { count: number };
  'wayland-raises-nothing': Plain;
  'window-tool-missing': Plain;
  'raise-refused': Plain;
  'raise-restricted': Plain;
  'window-search-failed': Plain;
}

/** Why a name that the user typed gives no one session. */
interface Naming {
  'no-session-matches': { wanted: string };
  'several-sessions-match': { wanted: string; count: number; candidates: (Titled & { place: string; id: string })[] };
}

export type JumpMessages = Outcomes & Obstacles & Naming;
