import type { Answer } from '../../core/answers/answer.ts';
import type { Question, Request } from '../../core/snapshot.ts';
import { clustersOf, screenLine, truncate, truncateStart } from '../views/width.ts';
import type { KeyPress } from './screen.ts';

/** Turns keys into the answer to one request. Enter sends what was typed or ticked, and never allows. */
export class AnswerForm {
  /** Null unless a reason or an answer is being typed. */
  private typed: { text: string; purpose: 'reason' | 'answer' } | null = null;
  private readonly choices: string[][] = [];
  private ticked: string[] = [];

  constructor(private readonly request: Request) {}

  get isTyping(): boolean {
    return this.typed !== null;
  }

  /** How many of its questions have been answered. */
  get answered(): number {
    return this.choices.length;
  }

  private get question(): Question | undefined {
    return this.request.kind === 'question' ? this.request.questions?.[this.choices.length] : undefined;
  }

  /** `mayAgree` is false until the whole request has been in sight for a moment. */
  press(key: KeyPress, mayAgree: boolean): Answer | null {
    if (this.typed) return this.type(this.typed, key);
    const { question } = this;
    if (key.name === 'n' && this.request.takesMessage) this.typed = { text: '', purpose: 'reason' };
    else if (key.name === 'n' && !question) return { kind: 'deny' };
    if (!mayAgree) return null;
    if (!question) return key.name === 'y' ? { kind: 'allow' } : null;
    if (key.name === 't') this.typed = { text: '', purpose: 'answer' };
    if (key.name === 'return' && this.ticked.length > 0) return this.choose(this.ticked);
    const label = /^[1-9]$/.test(key.name) ? question.options[Number(key.name) - 1]?.label : undefined;
    if (label === undefined) return null;
    if (!question.multiple) return this.choose([label]);
    this.ticked = this.ticked.includes(label) ? this.ticked.filter((each) => each !== label) : [...this.ticked, label];
    return null;
  }

  /** What stands between the request and the keys: which question is next and what is ticked, or the text being typed. */
  lines(columns: number): string[] {
    const { question, typed } = this;
    if (typed) {
      const label = typed.purpose === 'reason' ? 'Reason: ' : 'Answer: ';
      return [`${label}${truncateStart(`${typed.text}_`, columns - label.length)}`];
    }
    if (!question) return [];
    const count = this.request.questions?.length ?? 1;
    const lines = [
      count > 1 && `${this.answered + 1}/${count} ${question.text}`,
      this.ticked.length > 0 && `Ticked: ${this.ticked.join(', ')}`,
    ];
    return lines.flatMap((line) => (line ? [truncate(screenLine(line), columns)] : []));
  }

  keys(mayAgree: boolean): string[] {
    if (this.typed) return [this.typed.purpose === 'reason' ? 'Enter refuse' : 'Enter send', 'Esc cancel'];
    const { question, request } = this;
    const [agree, refuse] = request.kind === 'plan' ? ['y accept', 'n send back'] : ['y allow once', 'n deny'];
    const refusing = !question || request.takesMessage ? [refuse] : [];
    if (!mayAgree) return refusing;
    if (!question) return [agree, ...refusing];
    const count = Math.min(9, question.options.length);
    const picking = count > 0 ? [`1-${count} ${question.multiple ? 'tick' : 'pick'}`] : [];
    const sending = this.ticked.length > 0 ? ['Enter send'] : [];
    return [...picking, ...sending, ...(question.takesText || count > 8 ? ['t type'] : []), ...refusing];
  }

  private type(typed: NonNullable<AnswerForm['typed']>, { name, text }: KeyPress): Answer | null {
    typed.text = name === 'backspace' ? clustersOf(typed.text).slice(0, -1).join('') : typed.text + text;
    const isSent = name === 'return' && (typed.purpose === 'reason' || typed.text.trim() !== '');
    if (isSent || name === 'escape') this.typed = null;
    if (!isSent) return null;
    return typed.purpose === 'reason'
      ? { kind: 'deny', message: typed.text }
      : this.choose([...this.ticked, typed.text]);
  }

  private choose(labels: string[]): Answer | null {
    this.choices.push(labels);
    this.ticked = [];
    return this.question ? null : { kind: 'choose', choices: this.choices };
  }
}
