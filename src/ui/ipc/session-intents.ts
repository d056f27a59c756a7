import * as z from 'zod/mini';

/** A page names a session, and the app looks up its paths and processes. */
export const ofSession = { uid: z.string() };

const uids = z.array(z.string());
const length = z.int().check(z.minimum(1), z.maximum(10_000));

export const SESSION_INTENTS = [
  z.object({ type: z.literal('jump'), ...ofSession }),
  z.object({ type: z.literal('dismiss'), uids }),
  z.object({ type: z.literal('undo-dismiss'), uids }),
  z.object({ type: z.literal('close-banner'), key: z.string() }),
  z.object({ type: z.literal('follow-announcement') }),
  z.object({ type: z.literal('close-announcement') }),
  z.object({ type: z.literal('leave-island') }),
  z.object({ type: z.literal('open-folder'), ...ofSession }),
  z.object({ type: z.literal('copy-resume-command'), ...ofSession }),
  z.object({ type: z.literal('play-sound'), sound: z.enum(['stalled', 'yourTurn']) }),
  z.object({ type: z.literal('open-window'), page: z.enum(['settings', 'today']) }),
  z.object({ type: z.literal('open-popover') }),
  z.object({ type: z.literal('close-popover') }),
  z.object({ type: z.literal('fit'), width: length, height: length, isHeld: z.boolean() }),
  z.object({ type: z.literal('quit') }),
] as const;

export interface SessionResults {
  /** What to tell the user, unless the jump was exact. */
  jump: string | null;
  'copy-resume-command': string;
}
