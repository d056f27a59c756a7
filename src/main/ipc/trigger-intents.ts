import type { TriggerRow } from '../../core/auto-resume/board.ts';
import type { ChoicesInput } from '../../core/auto-resume/trigger.ts';
import type { Triggers } from '../../engine/auto-resume/triggers.ts';
import type { Handlers, Parts } from './perform.ts';
import { sessionOf } from './session-intents.ts';

/** Replies only once the board shows the change, so that a page never draws the state from before it. */
async function changing<Result>({ autoResume }: Parts, job: (triggers: Triggers) => Promise<Result>): Promise<Result> {
  const result = await job(await autoResume.triggers());
  await autoResume.refresh();
  return result;
}

/** Saves and gives null, or gives the draft if its confirmation is still owed. */
async function saveIfAgreed(
  draft: TriggerRow,
  agreedTo: string | null,
  save: () => Promise<unknown>,
): Promise<TriggerRow | null> {
  if (draft.confirmation !== null && draft.confirmation !== agreedTo) return draft;
  await save();
  return null;
}

// The engine checks the choices, and names what is wrong with them.
const unchecked = (choices: object): ChoicesInput => choices as ChoicesInput;

export const triggerHandlers = {
  'list-trigger-sessions': async (_intent, { autoResume }) => (await autoResume.triggers()).sessions(),
  'preview-trigger': async ({ uid, id, choices }, { hub, autoResume }) => {
    const triggers = await autoResume.triggers();
    return id ? triggers.previewEdit(id, choices) : triggers.preview(sessionOf(hub, uid), unchecked(choices));
  },
  'save-trigger': ({ uid, id, choices, agreedTo }, parts) =>
    changing(parts, async (triggers) => {
      if (id)
        return saveIfAgreed(await triggers.previewEdit(id, choices), agreedTo, () =>
          triggers.edit(id, choices, agreedTo),
        );
      const session = sessionOf(parts.hub, uid);
      const draft = await triggers.preview(session, unchecked(choices));
      return saveIfAgreed(draft, agreedTo, () => triggers.add(session, unchecked(choices), agreedTo));
    }),
  // The night arms many in a row, so this does not wait for the board each time.
  arm: async ({ uid, awakeHours, agreedTo }, { hub, autoResume }) => {
    const triggers = await autoResume.triggers();
    const session = sessionOf(hub, uid);
    const { oneClickChoices } = await import('../../core/auto-resume/one-click.ts');
    const choices = oneClickChoices(session, awakeHours, Date.now());
    const draft = await triggers.preview(session, choices);
    return saveIfAgreed(draft, agreedTo, () => triggers.arm(session, choices, agreedTo));
  },
  disarm: ({ ids }, parts) => changing(parts, (triggers) => triggers.disarm(ids)),
  'move-trigger': ({ id, index }, parts) => changing(parts, (triggers) => triggers.move(id, index)),
  'enable-trigger': ({ id, enabled }, parts) => changing(parts, (triggers) => triggers.setEnabled(id, enabled)),
  'remove-trigger': ({ id }, parts) => changing(parts, (triggers) => triggers.remove(id)),
  'run-trigger': ({ id }, parts) => changing(parts, (triggers) => triggers.run(id)),
  'stop-trigger': ({ id }, parts) => changing(parts, (triggers) => triggers.stop(id)),
} satisfies Partial<Handlers>;
