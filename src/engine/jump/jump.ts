import { PROVIDER_NAMES, projectOf } from '../../core/describe.ts';
import { FRONT_ENDS } from '../../core/front-ends.ts';
import type { Session } from '../../core/snapshot.ts';
import { messageOf, plainLine } from '../../core/text.ts';
import type { AppWindow, Desktop } from '../../system/desktop/desktop.ts';
import { type Editor, editorAround } from '../../system/desktop/editors.ts';
import { macos } from '../../system/desktop/macos.ts';
import { windows } from '../../system/desktop/windows.ts';
import { x11 } from '../../system/desktop/x11.ts';
import { type Machine, thisMachine } from '../../system/terminals/machine.ts';
import { type Seat, seatAt, seatsOf } from '../../system/terminals/process-chain.ts';
import { terminalAround } from '../../system/terminals/terminals.ts';

/** An alert waits for the answer. */
const FRONT_TIME_LIMIT = 250;
/** A multiplexer can be attached to itself. */
const MOST_NESTED = 4;

interface Jump {
  reached: 'tab' | 'window' | 'app' | 'nothing';
  message: string;
}

const desktopOf = ({ platform }: Machine): Desktop =>
  platform === 'darwin' ? macos : platform === 'win32' ? windows : x11;

const windowOf = (seat: Seat, session: Session, machine: Machine): Promise<AppWindow> =>
  desktopOf(machine).windowOf(seat, [session.title, projectOf(session)].filter(Boolean), machine);

const quoted = ({ title }: Session): string => `“${plainLine(title, 60)}”`;
const lookFor = (session: Session): string => `Look for ${quoted(session)}.`;
const nothing = (message: string): Jump => ({ reached: 'nothing', message });
const arrived = (session: Session): Jump => ({ reached: 'tab', message: `Jumped to ${quoted(session)}.` });

async function raise(seat: Seat, session: Session, machine: Machine): Promise<Jump> {
  const window = await windowOf(seat, session, machine);
  await window.raise();
  return { reached: window.extent, message: `Brought its ${window.extent} forward. ${lookFor(session)}` };
}

async function toEditor(editor: Editor, folder: string, session: Session, machine: Machine): Promise<Jump> {
  const desktop = desktopOf(machine);
  await desktop.showFolder(editor, folder, machine);
  const link = session.surface === 'editor' && FRONT_ENDS[session.provider].panelLink?.(editor.scheme, session.id);
  if (!link) return { reached: 'window', message: `Brought ${editor.name} forward. ${lookFor(session)}` };
  await desktop.openLink(link, machine);
  return arrived(session);
}

async function toSeat(seat: Seat, session: Session, machine: Machine, depth = 0): Promise<Jump> {
  const terminal = depth < MOST_NESTED ? terminalAround(seat, session.cwd, machine) : null;
  if (!terminal) {
    const editor = editorAround(seat);
    // Anything but a full path could be read as an option.
    const folder = /^([\\/]|[a-z]:)/i.test(session.cwd ?? '') ? session.cwd : null;
    return editor && folder ? toEditor(editor, folder, session, machine) : raise(seat, session, machine);
  }
  const outside = await terminal
    .findTab()
    .then((tab) => tab.select())
    .catch((error: unknown) => new Error(`Could not select its tab in ${terminal.name}: ${messageOf(error)}`));
  if (outside instanceof Error) {
    const jump = await raise(seat, session, machine).catch(() => null);
    return jump ? { ...jump, message: `${outside.message}. ${lookFor(session)}` } : nothing(outside.message);
  }
  if (outside === 'nothing') return arrived(session);
  if (outside === 'window') return raise(seat, session, machine).then(() => arrived(session));
  const client = await seatAt(outside.client, machine);
  const jump = client && (await toSeat(client, session, machine, depth + 1).catch(() => null));
  if (jump && jump.reached !== 'nothing') return jump;
  return { reached: 'app', message: `Selected its pane in ${terminal.name}, but could not bring that window forward.` };
}

/** Goes no further than what all of the candidates share. */
async function toTie(seats: Seat[], session: Session, machine: Machine): Promise<Jump> {
  const terminals = `${seats.length} ${PROVIDER_NAMES[session.provider]} terminals`;
  const message = `It is in one of ${terminals} that cannot be told apart. ${lookFor(session)}`;
  const [first, ...others] = await Promise.all(
    seats.map((seat) =>
      desktopOf(machine)
        .windowOf(seat, [], machine)
        .catch(() => null),
    ),
  );
  if (!first || others.some((other) => other?.id !== first.id)) return nothing(message);
  await first.raise();
  return { reached: first.extent, message };
}

async function toDesktopApp(session: Session, machine: Machine): Promise<Jump | null> {
  const { name, bundleId, link } = FRONT_ENDS[session.provider].desktopApp;
  const { openLink, openApp } = desktopOf(machine);
  if (link) return openLink(link(session.id), machine).then(() => arrived(session));
  if (!openApp) return null;
  await openApp(bundleId, machine);
  return { reached: 'app', message: `Brought ${name} forward. ${lookFor(session)}` };
}

async function travel(session: Session, machine: Machine): Promise<Jump> {
  if (session.host !== null) return nothing(`It runs on ${plainLine(session.host)}. ${lookFor(session)}`);
  const inApp = session.surface === 'desktop' && (await toDesktopApp(session, machine));
  if (inApp) return inApp;
  if (session.open === false) return nothing('That session is closed.');
  const seats = await seatsOf(session, machine);
  const [seat, rival] = seats;
  if (!seat) return nothing('No terminal was found that shows this session.');
  return rival ? toTie(seats, session, machine) : toSeat(seat, session, machine);
}

/** Brings the session to the front, as exactly as its terminal allows, and says how far it got. Never rejects. */
export const jumpTo = (session: Session, machine: Machine = thisMachine()): Promise<Jump> =>
  travel(session, machine).catch((error: unknown) => nothing(`Could not reach it: ${messageOf(error)}.`));

async function isShown(seat: Seat, session: Session, machine: Machine, depth = 0): Promise<boolean> {
  const terminal = depth < MOST_NESTED ? terminalAround(seat, session.cwd, machine) : null;
  const outside = terminal?.isDirect ? await (await terminal.findTab()).selected() : null;
  if (outside === null || outside === 'nothing') return outside !== null;
  // A title is a fair hint for a jump, but no ground for holding back an alert.
  if (outside === 'window') return (await desktopOf(machine).windowOf(seat, [], machine)).isInFront();
  const client = await seatAt(outside.client, machine);
  return client !== null && isShown(client, session, machine, depth + 1);
}

/** True only when the session's own tab is known, within a moment, to have the user's focus. Asks for no permission. */
export async function isInFront(session: Session, given?: Machine): Promise<boolean> {
  const signal = AbortSignal.timeout(FRONT_TIME_LIMIT);
  const machine = given ?? thisMachine(signal);
  // No terminal on Windows names its selected tab, and reading the process table there is slow.
  if (machine.platform === 'win32' || session.surface !== 'terminal') return false;
  const answer = seatsOf(session, machine).then(
    ([seat, rival]) => seat !== undefined && !rival && isShown(seat, session, machine),
  );
  const lateness = new Promise<boolean>((resolve) => signal.addEventListener('abort', () => resolve(false)));
  return Promise.race([answer.catch(() => false), lateness]);
}
