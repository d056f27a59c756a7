import type { Obstacle } from '../messages/answers.ts';
import type { Request } from '../snapshot.ts';
import type { Asked } from '../state/events.ts';
import { MAX_REQUEST_CHARACTERS } from '../state/request.ts';

export const withObstacle = (request: Request, obstacle: Obstacle): Request => ({
  ...request,
  answerable: false,
  obstacle,
});

/** A request from the agent itself. It is answerable only if it is whole and has no obstacle. */
export function wholeRequest(id: string, asked: Asked & Pick<Request, 'takesMessage'>, obstacle?: Obstacle): Request {
  const [question, ...more] = asked.questions ?? [];
  const options = question && more.length === 0 ? question.options.map(({ label }) => label) : [];
  const request = { id, ...asked, options, answerable: true };
  if (asked.text === null) return withObstacle(request, obstacle ?? 'cut');
  if (asked.text.length > MAX_REQUEST_CHARACTERS)
    return withObstacle({ ...request, text: asked.text.slice(0, MAX_REQUEST_CHARACTERS) }, 'cut');
  return obstacle ? withObstacle(request, obstacle) : request;
}

/** The first of a session's requests, which names those that wait behind it. */
export function firstOf([first, ...others]: Request[]): Request | null {
  if (!first) return null;
  return others.length > 0 ? { ...first, others: others.map(({ id }) => id) } : first;
}
