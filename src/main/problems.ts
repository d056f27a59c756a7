import { causeOf, type Message } from '../core/messages/message.ts';
import type { Problem } from '../core/snapshot.ts';
import type { Hub } from '../engine/hub.ts';

/** Runs a job. Its failure is listed among the snapshot's problems until that subject next succeeds. */
export type Reporter = (subject: Message, job: () => unknown) => Promise<void>;

export function reportingTo(hub: Hub): Reporter {
  const problems = new Map<string, Problem>();
  return async (subject, job) => {
    const key = JSON.stringify(subject);
    try {
      await job();
      if (!problems.delete(key)) return;
    } catch (error) {
      problems.set(key, { subject, message: causeOf(error) });
    }
    hub.setProblems('app', [...problems.values()]);
  };
}
