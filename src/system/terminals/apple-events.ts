import { messageOf } from '../../core/text.ts';
import type { Machine } from './machine.ts';
import { NO_SUCH_TAB, type Tab, type TabQuery } from './terminal.ts';

const NOT_PERMITTED = '-1743';
const ANY_EVENT = '0x2a2a2a2a';

/** Asks macOS, and not the user, whether the app may be scripted. */
const LEAVE_UNLESS_PERMITTED = `
  ObjC.import('CoreServices');
  ObjC.bindFunction('AEDeterminePermissionToAutomateTarget', ['int', ['void *', 'unsigned int', 'unsigned int', 'bool']]);
  const target = $.NSAppleEventDescriptor.descriptorWithBundleIdentifier(bundleId);
  if ($.AEDeterminePermissionToAutomateTarget(target.aeDesc, ${ANY_EVENT}, ${ANY_EVENT}, false) !== 0) return 'unasked';`;

/** Pieces of JavaScript for Automation. They see `app`, `tty`, `cwd` and `text`, which arrive as arguments. */
export interface ScriptedApp {
  bundleId: string;
  /** An expression for the list of places that could be the one. */
  matches: string;
  /** Statements that bring `found` to the front. */
  select: string;
  /** An expression: whether `found` is the selected place of the front window. */
  isSelected: string;
}

/** Runs statements on the one place that matches, and gives what they return. */
export async function tell(
  { bundleId, matches }: ScriptedApp,
  { tty, cwd }: TabQuery,
  machine: Machine,
  statements: string,
  text = '',
): Promise<string> {
  const script = `function run([bundleId, tty, cwd, text]) {${machine.mayAsk ? '' : LEAVE_UNLESS_PERMITTED}
  const app = Application(bundleId);
  const matches = app.running() ? ${matches} : [];
  if (matches.length !== 1) return String(matches.length);
  const [found] = matches;
  return '=' + ((() => { ${statements} })() ?? '');
}`;
  const output = await machine
    .run('osascript', ['-l', 'JavaScript', '-e', script, bundleId, tty, cwd ?? '', text])
    .catch((error: unknown) => {
      if (!messageOf(error).includes(NOT_PERMITTED)) throw error;
      throw new Error('macOS does not allow it (see System Settings > Privacy & Security > Automation)');
    });
  if (output.startsWith('=')) return output.slice(1).replace(/\n$/, '');
  throw new Error(Number(output) > 1 ? `${Number(output)} of its tabs are in that folder` : NO_SUCH_TAB);
}

export const scriptedTab = (app: ScriptedApp, query: TabQuery, machine: Machine): Tab => ({
  select: () => tell(app, query, machine, `${app.select} app.activate();`).then(() => 'nothing'),
  selected: async () =>
    (await tell(app, query, machine, `return app.frontmost() && ${app.isSelected};`)) === 'true' ? 'nothing' : null,
});
