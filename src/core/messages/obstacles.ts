/** Reasons to leave a session alone. They are no fault, and do not count toward a pause. */
const SKIPS = [
  'working',
  'prompt',
  'moved-on',
  'cancelled',
  'continues-itself',
  'run-in-progress',
  'carried-on',
  'cleared',
  'account-removed',
  'trigger-ended',
] as const;

/** Faults that may be gone a minute later, and that leave no message behind. */
const PASSING = ['no-session', 'no-folder', 'no-cli', 'maybe-open', 'not-at-prompt', 'launch', 'not-woken'] as const;

const LASTING = [
  'unsupported',
  'no-turn',
  'archived',
  'folder-refused',
  'screen-refused',
  'unconfirmed',
  'open-elsewhere',
  'open-second-writer',
  'open-no-queue',
  'open-held-back',
  'open-unreadable',
  'open-untypable',
  'open-unpassable',
  'typing-disturbed',
  'cut-short',
] as const;

export const OBSTACLES = [...SKIPS, ...PASSING, ...LASTING] as const;

/** Why a message is not sent. */
export type Obstacle = (typeof OBSTACLES)[number];

export const isSkip = (obstacle: Obstacle): boolean => (SKIPS as readonly Obstacle[]).includes(obstacle);

export const mayPass = (obstacle: Obstacle): boolean => (PASSING as readonly Obstacle[]).includes(obstacle);
