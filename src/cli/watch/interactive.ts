import type { TrayState } from '../../core/alerts/tray-state.ts';
import { causeOf } from '../../core/messages/message.ts';
import { MINUTE, SECOND } from '../../core/time.ts';
import type { Hub } from '../../engine/hub.ts';
import { paint } from '../views/paint.ts';
import { noticeCells, summaryLine } from '../views/snapshot-view.ts';
import { lineOf } from '../views/table.ts';
import { screenLine, truncate, widthOf, wrap } from '../views/width.ts';
import { words } from '../words.ts';
import { Actions } from './actions.ts';
import { followTray } from './follow.ts';
import { List } from './list.ts';
import { Panel } from './panel.ts';
import { type KeyPress, openScreen } from './screen.ts';

/** Changes that come faster than this are drawn together. */
const FRAME = 100;
const [QUICK_TICK, SLOW_TICK] = [SECOND, 15 * SECOND];
const OUTCOME_LASTS = 8 * SECOND;

const LIST_KEYS = ['↑↓ select', 'Enter jump', 'a answer', 'd dismiss', 'q quit', 'D dismiss all', 'u undo'];
const MOST_KEY_LINES = 2;

/** As many hints as fit on a line or two. */
function keyLines(keys: string[], columns: number): string[] {
  const lines: string[] = [];
  for (const key of keys) {
    const joined = `${lines.at(-1)}  ${key}`;
    if (lines.length > 0 && widthOf(joined) <= columns) lines[lines.length - 1] = joined;
    else lines.push(truncate(key, columns));
  }
  return lines.slice(0, MOST_KEY_LINES).map((line) => paint('dim', line));
}

/** `watch` on a terminal: the list or one session's panel, and the keys. */
export class InteractiveView {
  private readonly list = new List();
  private readonly actions: Actions;
  private readonly tray: () => TrayState;
  private readonly show: (lines: string[]) => void;
  private panel: Panel | null = null;
  private note = '';
  private outcome = { text: '', until: 0 };
  private tick: NodeJS.Timeout | undefined;
  private frame: NodeJS.Timeout | undefined;
  private drawnAt = 0;

  constructor(private readonly hub: Hub) {
    this.actions = new Actions(hub);
    this.tray = followTray(hub, () => {
      this.frame ??= setTimeout(() => this.draw(), Math.max(0, this.drawnAt + FRAME - performance.now()));
    });
    this.show = openScreen({
      onKey: (key) => this.press(key),
      onReset: () => {
        this.panel?.reset();
        this.draw();
      },
    });
    this.draw();
  }

  setNote(note: string): void {
    this.note = note;
    this.draw();
  }

  private press(key: KeyPress): void {
    if (key.isPasted && !this.panel?.isTyping) return;
    // An answer's key that is pressed twice must not wipe what came of the first.
    if (this.panel || !/^[yn\d]$/.test(key.name)) this.outcome = { text: '', until: 0 };
    this.list.touch(Date.now());
    if (this.panel) this.pressInPanel(this.panel, key);
    else this.pressInList(key.name);
    this.draw();
  }

  private pressInList(name: string): void {
    const { list, actions } = this;
    const page = Math.max(1, list.visible.length);
    const steps: Record<string, number> = { up: -1, k: -1, down: 1, j: 1, pageup: -page, pagedown: page };
    const step = name === 'home' ? -Infinity : name === 'end' ? Infinity : steps[name];
    if (name === 'q') process.exit(0);
    if (step !== undefined) return list.move(step);
    if (name === 'escape') return list.release();
    if (name === 'u') return this.report(actions.undo());
    if (name === 'D') return this.report(actions.dismiss(list.sessionsDrawn));
    if (!['return', 'a', ' ', 'd'].includes(name)) return;
    if (!list.hasSelection) {
      list.move(0);
      // The first row may have changed this moment, so show which one it is.
      if (name === 'd') return;
    }
    const row = list.selected;
    if (!row) return;
    if (name === 'return') this.report(actions.jump(row.session));
    else if (name === 'd') this.report(actions.dismiss(row.sessions));
    else this.panel = new Panel(row.session);
  }

  private pressInPanel(panel: Panel, key: KeyPress): void {
    if (!panel.isTyping && (key.name === 'escape' || key.name === 'q')) {
      this.panel = null;
      return;
    }
    const { session } = panel;
    const answer = panel.press(key, Date.now());
    if (answer) this.report(this.actions.answer(session, answer), 'Sending…');
    else if (key.name === 'return' && !session.request?.answerable) this.report(this.actions.jump(session));
    else return;
    this.panel = null;
  }

  private report(work: Promise<string>, meanwhile = ''): void {
    this.outcome = { text: meanwhile, until: Infinity };
    const said = work.catch((error: unknown) => words.say(causeOf(error)));
    this.hub.inBackground(
      said.then((text) => {
        this.outcome = { text: screenLine(text, 1000), until: Date.now() + OUTCOME_LASTS };
        this.draw();
      }),
    );
  }

  /** The panel stays open when its request goes, so that the rest of a half-typed answer does not act on the list. */
  private followPanel(panel: Panel, now: number): void {
    const session = this.hub.session(panel.session.uid);
    const before = panel.session.request?.id;
    if (before !== undefined && before !== session?.request?.id)
      this.outcome = {
        text: words.say({ code: session?.request ? 'request-changed' : 'request-gone' }),
        until: Infinity,
      };
    if (session) panel.update(session);
    else this.panel = null;
    this.list.touch(now);
  }

  private draw(): void {
    const now = Date.now();
    const [columns, rows] = [process.stdout.columns || 80, process.stdout.rows || 24];
    clearTimeout(this.frame);
    this.frame = undefined;
    this.drawnAt = performance.now();
    if (this.panel) this.followPanel(this.panel, now);
    this.list.update(this.hub.snapshot.sessions, now);
    const outcome = this.outcome.text && now < this.outcome.until ? wrap(this.outcome.text, columns) : [];
    const drawn = this.panel?.draw(columns, rows - MOST_KEY_LINES - outcome.length, now);
    const keys = keyLines(drawn?.keys ?? (process.stdin.isTTY && rows > 8 ? LIST_KEYS : []), columns);
    const foot = drawn || outcome.length === 0 ? [...outcome, ...keys] : outcome;
    const height = Math.max(0, rows - foot.length);
    const lines = drawn?.lines ?? this.listLines(columns, Math.min(height, rows - keys.length), now);
    this.show([...Array.from({ length: height }, (_, row) => lines[row] ?? ''), ...foot].slice(0, rows));

    const showsSeconds = this.list.visible.some(({ session }) => now - Date.parse(session.since) < MINUTE + SECOND);
    const isQuick = showsSeconds || this.list.hasSelection || outcome.length > 0;
    clearTimeout(this.tick);
    this.tick = setTimeout(() => this.draw(), isQuick ? QUICK_TICK : SLOW_TICK);
  }

  private listLines(columns: number, height: number, now: number): string[] {
    const { snapshot } = this.hub;
    const tray = this.tray();
    const note = this.note ? [...wrap(this.note, columns).map((line) => paint('dim', line)), ''] : [];
    // Problems must leave room for the sessions.
    const notices = noticeCells(snapshot).slice(0, snapshot.sessions.length > 0 ? height / 3 : height);
    const head = [...note, summaryLine(tray, columns), ...notices.map((cell) => lineOf([cell], columns))];
    return [
      ...head,
      ...this.list.lines(height - head.length, { columns, now, namesAgent: tray.indicators.length > 1 }),
    ];
  }
}
