import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Answer } from '../../core/answers/answer.ts';
import type { Request } from '../../core/snapshot.ts';
import { Button } from '../controls/buttons.tsx';
import { words } from '../words.ts';
import { RequestText, useWholePath, Visible } from './request-text.tsx';
import { useShortcutProps } from './use-shortcuts.ts';
import { useSteady } from './use-steady.ts';

export interface AnswerProps {
  request: Request;
  /** An answer is on its way. */
  isBusy: boolean;
  onAnswer(answer: Answer): void;
}

const refuseEnter = (event: KeyboardEvent): unknown => event.key === 'Enter' && event.preventDefault();

function Decision({ request, isBusy, onAnswer, isRead }: AnswerProps & { isRead: boolean }): VNode {
  const [message, setMessage] = useState('');
  const form = useRef<HTMLFormElement>(null);
  const { isSteady, isSteadyNow } = useSteady(form);
  const shortcut = useShortcutProps();
  const { answers } = words();
  const isPlan = request.kind === 'plan';
  const reasonLabel = isPlan ? answers.whatToChange : answers.reasonToDeny;
  const deny = (event: Event): void => {
    event.preventDefault();
    if (isSteadyNow()) onAnswer({ kind: 'deny', message });
  };
  return (
    <form class="request-actions" ref={form} onSubmit={deny}>
      {request.takesMessage && (
        <input
          class="text-input"
          aria-label={reasonLabel}
          placeholder={reasonLabel}
          value={message}
          onInput={(event) => setMessage(event.currentTarget.value)}
        />
      )}
      <Button type="submit" disabled={isBusy} aria-disabled={!isSteady} {...shortcut('n')}>
        {isPlan ? answers.sendBack : answers.deny}
      </Button>
      <Button
        data-kind="primary"
        disabled={isBusy || !isRead}
        aria-disabled={!isSteady}
        {...shortcut('y')}
        onKeyDown={refuseEnter}
        onClick={(event) => event.detail < 2 && isSteadyNow() && onAnswer({ kind: 'allow' })}
      >
        {isPlan ? answers.acceptPlan : answers.allow}
      </Button>
    </form>
  );
}

/** A command, an edit, a plan or another call. Allow waits until its last line has been on the screen. */
export function Approval({ cwd, ...props }: AnswerProps & { cwd: string | null }): VNode {
  const { kind, text, tool, reason, cwd: folder, answerable } = props.request;
  const [isRead, setRead] = useState(false);
  const box = useRef<HTMLElement>(null);
  const short = useWholePath();
  const { answers } = words();
  const noteRead = (): void => {
    const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = box.current ?? {};
    if (clientHeight > 0 && scrollHeight - scrollTop - clientHeight < 4) setRead(true);
  };
  useLayoutEffect(noteRead);
  const body = useMemo(() => text !== null && <RequestText {...{ kind, text, cwd }} />, [kind, text, cwd]);
  const about = reason ?? (kind === 'other' || text === null ? tool : undefined);
  return (
    <>
      {(about || folder) && (
        <p class="request-about">
          {about && (
            <span>
              <Visible text={about} />
            </span>
          )}
          {folder && (
            <span class="soft">
              <Visible text={answers.inFolder(short(folder))} />
            </span>
          )}
        </p>
      )}
      {body && (
        <section
          class="request-text"
          data-kind={kind}
          aria-label={answers.request}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a long request scrolls, and keys must reach that
          tabIndex={0}
          ref={box}
          onScroll={noteRead}
        >
          {body}
          {answerable && (
            <p class="request-more" hidden={isRead}>
              {answers.scrollToAllow}
            </p>
          )}
        </section>
      )}
      {answerable && <Decision {...props} isRead={isRead} />}
    </>
  );
}
