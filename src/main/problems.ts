import { causeOf, type Message } from '../core/messages/message.ts';
import type { Hub } from '../engine/hub.ts';

/** Runs a job. Its failure is listed among the snapshot's problems until that subject next succeeds. */
export type Attempt = (subject: string, job: () => unknown) => Promise<void>;

export function reportingTo(hub: Hub): Attempt {
  const messages = new Map<string, Message>();
  return async (subject, job) => {
    try {
      await job();
      if (!messages.delete(subject)) return;
    } catch (error) {
      messages.set(subject, causeOf(error));
    }
    const problems = [...messages].map(([subject, message]) => ({ subject, message }));
    hub.setProblems('app', problems);
  };
}
