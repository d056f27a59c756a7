import { clipboard } from 'electron';
import type { RunRow } from '../../core/auto-resume/board.ts';
import type { IfAgreed, Triggers } from '../../engine/auto-resume/triggers.ts';
import type { Attempted } from '../../ui/ipc/trigger-intents.ts';
import { words } from '../words.ts';
import type { Handlers, Parts } from './perform.ts';
import { sessionOf } from './session-intents.ts';

/** Replies only once the board shows the change, so that a page never draws the state from before it. */
async function changing<Result>({ autoResume }: Parts, job: (triggers: Triggers) => Promise<Result>): Promise<Result> {
  const result = await job(await autoResume.triggers());
  await autoResume.refresh();
  return result;
}

const saved = (result: IfAgreed<unknown>): Attempted => ({ owed: 'owed' in result ? result.owed : null, unsent: null });

const sent = (result: IfAgreed<RunRow>): Attempted => ({
  ...saved(result),
  unsent: 'done' in result && result.done.obstacle ? result.done.summary : null,
});

async function copy(text: string): Promise<boolean> {
  await clipboard.writeText(text);
  return true;
}

export const triggerHandlers = {
  'list-trigger-sessions': async (_intent, { autoResume }) => (await autoResume.triggers()).sessions(),
  'preview-trigger': async ({ uid, id, choices }, { hub, autoResume }) => {
    const triggers = await autoResume.triggers();
    return id ? triggers.previewEdit(id, choices) : triggers.preview(sessionOf(hub, uid), choices);
  },
  'save-trigger': ({ uid, id, choices, agreedTo }, parts) =>
    changing(parts, (triggers) =>
      id ? triggers.edit(id, choices, agreedTo) : triggers.add(sessionOf(parts.hub, uid), choices, agreedTo),
    ).then(saved),
  // The night arms many in a row, so this does not wait for the board each time.
  arm: async ({ uid, awakeHours, agreedTo }, { hub, autoResume }) =>
    saved(await (await autoResume.triggers()).arm(sessionOf(hub, uid), awakeHours, agreedTo)),
  'cancel-resume': ({ uid }, parts) => changing(parts, (triggers) => triggers.cancelForSession(uid)),
  'cancel-night': (_intent, parts) => changing(parts, (triggers) => triggers.cancelNight()),
  'resume-now': ({ uid, agreedTo }, parts) =>
    changing(parts, (triggers) => triggers.resumeNow(sessionOf(parts.hub, uid), agreedTo)).then(sent),
  'send-message': async ({ uid, message, agreedTo }, parts) => {
    const { reply } = await import('../../engine/auto-resume/reply.ts');
    const session = sessionOf(parts.hub, uid);
    const result = await changing(parts, (triggers) => reply(triggers, { session, message, agreedTo, copy }));
    if (!('unsent' in result)) return sent(result);
    // The terminal has taken the focus, so the popover is gone.
    if (result.hasJumped) parts.delivery.remark(words().say(result.unsent));
    return { owed: null, unsent: result.unsent };
  },
  'stop-run': ({ uid }, parts) => changing(parts, (triggers) => triggers.stopSession(uid)),
  'move-trigger': ({ id, index }, parts) => changing(parts, (triggers) => triggers.move(id, index)),
  'enable-trigger': ({ id, enabled }, parts) => changing(parts, (triggers) => triggers.setEnabled(id, enabled)),
  'remove-trigger': ({ id }, parts) => changing(parts, (triggers) => triggers.remove(id)),
  'run-trigger': ({ id }, parts) => changing(parts, (triggers) => triggers.run(id)),
} satisfies Partial<Handlers>;
