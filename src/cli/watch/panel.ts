import { placeText } from '../../core/alerts/place.ts';
import { ALLOW_DELAY, type Answer } from '../../core/answers/answer.ts';
import type { Session } from '../../core/snapshot.ts';
import { describeReason, worded } from '../../ui/describe.ts';
import { replyOf } from '../../ui/rows/row-text.ts';
import { requestLines } from '../answers/request-text.ts';
import { progressOf } from '../views/snapshot-rows.ts';
import { markOf } from '../views/status-marks.ts';
import { type Cell, lineOf } from '../views/table.ts';
import { screenLine, wrap } from '../views/width.ts';
import { words } from '../words.ts';
import { AnswerForm } from './answer-form.ts';
import type { KeyPress } from './screen.ts';

const LONGEST_LINE = 2000;
const DIFF_STYLES: Record<string, Cell['style']> = { '+': 'green', '-': 'red' };

/** No terminal draws a code point wider than two columns, so by this measure nothing can fall off the edge. */
const widestPossible = (cluster: string): number => (/^[ -~]$/.test(cluster) ? 1 : 2 * [...cluster].length);

function bodyOf(session: Session, columns: number): Cell[][] {
  const { request, detail, sideQuestion } = worded(words, session);
  if (request) {
    // Only a line's first piece has the bar, so that a break of ours cannot pass for one in the command.
    return requestLines(request).flatMap((line) => {
      const style = request.kind === 'edit' ? DIFF_STYLES[line.charAt(0)] : undefined;
      return wrap(line, columns - 2, widestPossible).map((text, index): Cell[] => [
        { text: index === 0 ? '│ ' : '  ', style: 'dim' },
        { text, style },
      ]);
    });
  }
  return [...progressOf(session), detail, sideQuestion, replyOf(session)]
    .flatMap((text) => (text ? text.split('\n') : []))
    .flatMap((line) => wrap(screenLine(line, LONGEST_LINE), columns).map((text) => [{ text }]));
}

/** One session on the whole screen: its request and the ways to answer it, or else its last reply. */
export class Panel {
  private form: AnswerForm | null = null;
  private body: { of: unknown; columns: number; lines: Cell[][] } | undefined;
  private top = 0;
  private page = 1;
  /** When the last line of the request came into sight. No key skips a line, so all before it have been seen. */
  private wholeSince: number | null = null;
  private movedAt = 0;

  constructor(public session: Session) {
    this.reset();
  }

  get isTyping(): boolean {
    return this.form?.isTyping ?? false;
  }

  /** Starts afresh, as the text has changed or moved. */
  reset(): void {
    const { request } = this.session;
    this.form = request?.answerable ? new AnswerForm(request) : null;
    this.top = 0;
    this.wholeSince = null;
  }

  update(session: Session): void {
    const [before, after] = [this.session.request, session.request];
    this.session = session;
    if (before?.id !== after?.id || before?.answerable !== after?.answerable) this.reset();
  }

  press(key: KeyPress, now: number): Answer | null {
    const steps: Record<string, number> = { up: -1, k: -1, down: 1, j: 1, pageup: -this.page, pagedown: this.page };
    const step = this.isTyping ? undefined : key.name === ' ' ? this.page : steps[key.name];
    if (step !== undefined) {
      this.top = Math.max(0, Math.min(this.top + step, (this.body?.lines.length ?? 0) - this.page));
      this.movedAt = now;
      return null;
    }
    const isCalm = now - Math.max(this.wholeSince ?? Infinity, this.movedAt) >= ALLOW_DELAY;
    const answered = this.form?.answered;
    const answer = this.form?.press(key, isCalm) ?? null;
    // The next question takes the same keys.
    if (answered !== this.form?.answered) this.movedAt = now;
    return answer;
  }

  /** The lines, and the keys that can be used now. */
  draw(columns: number, height: number, now: number): { lines: string[]; keys: string[] } {
    const { session, form } = this;
    const { request } = session;
    const of = request?.id ?? session;
    if (this.body?.of !== of || this.body.columns !== columns)
      this.body = { of, columns, lines: bodyOf(session, columns) };
    const { mark, colour } = markOf(session);
    const head: Cell[][] = [
      [{ text: `${mark} ${describeReason(words, session, now)}`, style: colour }],
      [{ text: screenLine(worded(words, session).title), style: 'bold' }],
      [{ text: screenLine(`${placeText(session)} · ${words.providerName(session.provider)}`), style: 'dim' }],
    ];
    const obstacle =
      request && !form && words.say({ code: 'not-answerable', obstacle: request.obstacle ?? 'unreachable' });
    const advice = request?.obstacle === 'needs-plugin' ? ' Run: agent-island plugin install' : '';
    const foot = (obstacle ? wrap(obstacle + advice, columns) : (form?.lines(columns) ?? [])).map((text) => [{ text }]);
    const room = height - head.length - foot.length - 2;
    this.page = Math.max(1, room);
    const body = this.body.lines.slice(this.top, this.top + this.page);
    const below = this.body.lines.length - this.top - body.length;
    if (below <= 0 && room > 0) this.wholeSince ??= now;
    const more: Cell[] = [{ text: below > 0 ? `↓ ${below} more lines` : '', style: 'dim' }];
    const lines = [...head, [], ...body, more, ...foot].map((cells) => lineOf(cells, columns));
    const keys = form?.keys(this.wholeSince !== null) ?? ['Enter jump'];
    return { lines, keys: this.isTyping ? keys : [...(below > 0 ? ['Space more'] : []), ...keys, 'Esc back'] };
  }
}
