const WAY_OUT = 'Exit that session to have it resumed';

/** Reasons to leave a session alone. They are no fault, and do not count toward a pause. */
const SKIPS = {
  working: 'The session is working',
  prompt: 'The session is waiting for your answer',
  'moved-on': 'The session has already gone on since the reset',
  cancelled: "You cancelled the CLI's own automatic continue in this session",
  'run-in-progress': 'An earlier run of this session has not ended',
};

const FAULTS = {
  'no-session': 'The session cannot be found',
  'no-turn': 'The session has had no turn yet',
  archived: 'The session is archived',
  'no-folder': "The session's folder is missing",
  'no-cli': "The CLI is on neither this PATH nor the login shell's",
  unconfirmed: 'The run would have no approvals, and that is not confirmed for this trigger',
  'maybe-open': 'It cannot be told whether the session is open, and a second writer would fork it',
  'open-no-queue': `The session is open in a CLI too old to queue a message. ${WAY_OUT}`,
  'open-held-back': `The session is open and was interrupted, so it would hold the message back. ${WAY_OUT}`,
  'open-unreadable': `Its screen cannot be read: that takes tmux, iTerm2, WezTerm or kitty. ${WAY_OUT}`,
  'open-untypable': `The session is open, and this message cannot be typed there: it must be one line of up to 500 characters that opens no menu. ${WAY_OUT}`,
  'open-unpassable': `The session is open, and this message cannot pass its CLI's .cmd file word for word. ${WAY_OUT}`,
  'not-at-prompt': "The session's screen shows a menu or a draft, not an empty prompt. Clear it, or exit that session",
  'typing-disturbed': 'The screen changed while the message was typed, so Enter was not pressed',
  'cut-short': 'Agent Island was cut short as it began this run, and never tries twice',
  launch: 'The CLI did not take the message',
};

export const OBSTACLE_WORDS = { ...SKIPS, ...FAULTS };
export type Obstacle = keyof typeof OBSTACLE_WORDS;

export const isSkip = (obstacle: Obstacle): boolean => obstacle in SKIPS;
