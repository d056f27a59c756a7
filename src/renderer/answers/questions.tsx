import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Question } from '../../core/snapshot.ts';
import { Button } from '../controls/buttons.tsx';
import { words } from '../words.ts';
import type { AnswerProps } from './approval.tsx';
import { Visible } from './request-text.tsx';
import { useShortcutProps } from './use-shortcuts.ts';
import { useSteady } from './use-steady.ts';

/** What the user has picked and typed so far for one question. */
interface Draft {
  picked: string[];
  typed: string;
}

const EMPTY: Draft = { picked: [], typed: '' };

const choicesOf = ({ picked, typed }: Draft): string[] => (typed.trim() ? [...picked, typed] : picked);

const withPicked = ({ multiple }: Question, draft: Draft, label: string): Draft =>
  multiple
    ? {
        ...draft,
        picked: draft.picked.includes(label) ? draft.picked.filter((each) => each !== label) : [...draft.picked, label],
      }
    : { picked: [label], typed: '' };

/** With one question that takes one answer, picking an option is the answer. Otherwise a button sends them all. */
export function Questions({ request, isBusy, onAnswer }: AnswerProps): VNode {
  const { questions = [], answerable, takesMessage } = request;
  const [drafts, setDrafts] = useState(questions.map(() => EMPTY));
  const form = useRef<HTMLFormElement>(null);
  const { isSteady, isSteadyNow } = useSteady(form);
  const shortcut = useShortcutProps();
  const { answers } = words();
  const isOneClick = questions.length === 1 && !questions[0]?.multiple;
  const choices = drafts.map(choicesOf);
  const isComplete = choices.every((each) => each.length > 0);
  // The number keys go to the first question that still lacks an answer.
  const current = Math.max(
    0,
    choices.findIndex((each) => each.length === 0),
  );
  const submit = (event: Event): void => {
    event.preventDefault();
    if (isComplete) onAnswer({ kind: 'choose', choices });
  };
  const buttons = (
    <>
      {takesMessage && (
        <Button disabled={isBusy} {...shortcut('n')} onClick={() => isSteadyNow() && onAnswer({ kind: 'deny' })}>
          {answers.decline}
        </Button>
      )}
      <Button type="submit" data-kind="primary" disabled={isBusy || !isComplete}>
        {answers.answer}
      </Button>
    </>
  );
  return (
    <form class="request-questions" ref={form} onSubmit={submit}>
      {questions.map((question, index) => {
        const draft = drafts[index] ?? EMPTY;
        const change = (next: Draft): void => setDrafts(drafts.with(index, next));
        const pick = (label: string): unknown =>
          isOneClick
            ? isSteadyNow() && onAnswer({ kind: 'choose', choices: [[label]] })
            : change(withPicked(question, draft, label));
        const hasButtons = index === questions.length - 1 && (question.takesText || !isOneClick);
        return (
          <fieldset key={index} disabled={!answerable || isBusy}>
            <legend>
              <Visible text={question.text} />
            </legend>
            {question.options.map(({ label, description }, place) => (
              <button
                key={place}
                type="button"
                class="request-option"
                aria-pressed={isOneClick ? undefined : draft.picked.includes(label)}
                aria-disabled={isOneClick && !isSteady}
                {...(answerable && index === current && place < 9 && shortcut(String(place + 1)))}
                onClick={() => pick(label)}
              >
                <kbd>{words().number(place + 1)}</kbd>
                <span>
                  <b>
                    <Visible text={label} />
                  </b>{' '}
                  <Visible text={description ?? ''} />
                </span>
              </button>
            ))}
            {answerable && (question.takesText || hasButtons) && (
              <div class="request-actions">
                {question.takesText && (
                  <input
                    class="text-input"
                    aria-label={answers.ownAnswer}
                    placeholder={answers.ownAnswer}
                    value={draft.typed}
                    onInput={({ currentTarget }) =>
                      change({ picked: question.multiple ? draft.picked : [], typed: currentTarget.value })
                    }
                  />
                )}
                {hasButtons && buttons}
              </div>
            )}
          </fieldset>
        );
      })}
    </form>
  );
}
