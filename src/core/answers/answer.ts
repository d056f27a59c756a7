import { failure, type Message } from '../messages/message.ts';
import type { Request } from '../snapshot.ts';

/** What the user says to a request. `choices` has, for each question, the labels that were picked or the text that was typed. */
export type Answer = { kind: 'allow' } | { kind: 'deny'; message?: string } | { kind: 'choose'; choices: string[][] };

/** Allow ignores input for this many milliseconds after it appears or moves. */
export const ALLOW_DELAY = 500;

const comparable = (text: string): string => text.trim().normalize().toLowerCase();

/** The answer as the agent should get it, with each label in the agent's own spelling. Throws if it does not fit the request. */
export function fitAnswer(request: Request, answer: Answer): Answer {
  if (!request.answerable) throw failure({ code: 'not-answerable', obstacle: request.obstacle ?? 'unreachable' });
  const { questions = [] } = request;
  if (answer.kind === 'deny') {
    const message = answer.message?.trim();
    if (request.kind === 'question' && !request.takesMessage) throw failure({ code: 'answer-needs-choice' });
    return message && request.takesMessage ? { kind: 'deny', message } : { kind: 'deny' };
  }
  if (request.kind !== 'question') {
    if (answer.kind === 'choose') throw failure({ code: 'answer-takes-no-choice' });
    return answer;
  }
  if (answer.kind === 'allow') throw failure({ code: 'answer-needs-choice' });
  if (answer.choices.length !== questions.length) throw failure({ code: 'answer-count', count: questions.length });
  const choices = questions.map(({ options, multiple, takesText }, index) => {
    const labels = options.map(({ label }) => label);
    const picked = (answer.choices[index] ?? []).filter((choice) => choice.trim() !== '');
    if (picked.length === 0) throw failure({ code: 'answer-needs-choice' });
    if (picked.length > 1 && !multiple) throw failure({ code: 'answer-one-choice' });
    const spelled = picked.map((choice) => {
      const label = labels.includes(choice) ? choice : labels.find((each) => comparable(each) === comparable(choice));
      if (label === undefined && !takesText) throw failure({ code: 'no-such-option', choice, labels });
      return label ?? choice.trim();
    });
    return [...new Set(spelled)];
  });
  return { kind: 'choose', choices };
}

/** What to tell the user once the agent has taken the answer that they gave. */
export function outcomeOf({ kind, takesMessage }: Request, answer: Answer): Message {
  if (answer.kind === 'choose') return { code: 'answer-chosen' };
  if (answer.kind === 'allow') return { code: kind === 'plan' ? 'plan-accepted' : 'answer-allowed' };
  if (answer.message?.trim() && !takesMessage) return { code: 'denied-without-reason' };
  return { code: kind === 'plan' ? 'plan-sent-back' : 'answer-denied' };
}
