import { failure } from '../../core/messages/message.ts';
import type { RunFailure } from '../run.ts';
import type { Machine } from './machine.ts';
import { noSuchTab, type Tab, type TabQuery } from './terminal.ts';

export const NOT_PERMITTED = '-1743';
const ANY_EVENT = '0x2a2a2a2a';

/** Asks macOS, and not the user, whether the app may be scripted. */
const LEAVE_UNLESS_PERMITTED = `
  ObjC.import('CoreServices');
  ObjC.bindFunction('AEDeterminePermissionToAutomateTarget', ['int', ['void *', 'unsigned int', 'unsigned int', 'bool']]);
  const target = $.NSAppleEventDescriptor.descriptorWithBundleIdentifier(bundleId);
  const permission = $.AEDeterminePermissionToAutomateTarget(target.aeDesc, ${ANY_EVENT}, ${ANY_EVENT}, false);
  if (permission !== 0) return permission === ${NOT_PERMITTED} ? 'refused' : 'unasked';`;

/** Pieces of JavaScript for Automation. They see `app`, `tty`, `cwd` and `text`, which arrive as arguments. */
export interface ScriptedApp {
  name: string;
  bundleId: string;
  /** An expression for the list of places that could be the one. */
  matches: string;
  /** The same, for the selected place of the front window alone. Each question costs some 30 ms, so ten tabs add up. */
  front: string;
  /** Statements that bring `found` to the front. */
  select: string;
  /** An expression for the title of `found`. */
  title: string;
}

/** Runs statements on the one place that matches, and gives what they return. */
export async function tell(
  { name: terminal, bundleId, matches }: ScriptedApp,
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
    .catch((error: Partial<RunFailure>) =>
      error.complaint?.includes(NOT_PERMITTED) ? 'refused' : Promise.reject(error),
    );
  if (output.startsWith('=')) return output.slice(1).replace(/\n$/, '');
  if (output.startsWith('refused')) throw failure({ code: 'automation-refused', terminal });
  if (output.startsWith('unasked')) throw failure({ code: 'automation-not-asked', terminal });
  const count = Number(output);
  throw count > 1 ? failure({ code: 'tabs-tied', terminal, count }) : noSuchTab(terminal);
}

export function scriptedTab(app: ScriptedApp, query: TabQuery, machine: Machine): Tab {
  const inFront = { ...app, matches: `(app.frontmost() ? ${app.front} : [])` };
  return {
    select: () => tell(app, query, machine, `${app.select} app.activate();`).then(() => 'nothing'),
    selected: () =>
      tell(inFront, query, machine, '').then(
        () => 'nothing',
        () => null,
      ),
    // What the user did not ask for must be quick, and concerns only the tab in front.
    title: () => tell(machine.mayAsk ? app : inFront, query, machine, `return ${app.title};`),
  };
}
