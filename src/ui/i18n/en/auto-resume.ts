import type { AutoResumeMessages, RunEnding } from '../../../core/messages/auto-resume.ts';
import type { Obstacle } from '../../../core/messages/obstacles.ts';
import type { ProviderId } from '../../../core/snapshot.ts';
import type { Format, Sentences } from '../format.ts';

function obstacles(
  f: Format,
  { provider, program, folder, isWindows }: AutoResumeMessages['obstacle'],
): Record<Obstacle, string> {
  const agent = f.providerName(provider);
  return {
    working: 'The session is working',
    prompt: 'The session is waiting for your answer',
    'moved-on': 'The session has already gone on',
    cancelled: `You cancelled ${agent}'s own automatic continue in this session`,
    'continues-itself': `${agent} is about to continue by itself`,
    'run-in-progress': 'An earlier run of this session has not ended',
    'carried-on': 'It was left for another session, as by /clear, /branch or /cd',
    cleared: 'Its terminal has gone on to another conversation',
    'account-removed': "Its account's folder was removed from the settings",
    'trigger-ended': 'The trigger switches off before its run can be made',
    unsupported: `This release cannot resume ${agent} sessions`,
    'no-session': 'The session cannot be found',
    'no-turn': 'The session has had no turn yet',
    archived: 'The session is archived',
    'no-folder': folder ? `The session's folder is missing: ${folder}` : "The session's folder is not known",
    'folder-refused': `The system does not let Agent Island into ${folder}. On a Mac, allow it in System Settings > Privacy & Security > Files and Folders`,
    'screen-refused':
      "The session's terminal does not let its screen be read. On a Mac, allow it in System Settings > Privacy & Security > Automation",
    'no-cli': isWindows
      ? `The program "${program}" is not on the PATH`
      : `The program "${program}" is on neither this PATH nor the login shell's`,
    unconfirmed: 'The run would have no approvals, and that is not confirmed',
    'maybe-open': 'It cannot be told whether the session is open, and a second writer would fork it',
    'open-elsewhere': "The session is open through another account's folder, and a second writer would fork it",
    'open-second-writer': `The session is open, and ${agent} takes no message from outside. Exit that session to have it resumed`,
    'open-no-queue': 'The session is open in a CLI too old to queue a message. Exit that session to have it resumed',
    'open-held-back':
      'The session is open and was interrupted, so it would hold the message back. Exit that session to have it resumed',
    'open-unreadable': isWindows
      ? 'The session is open, and no plugin waits in it. Install the plugin, or exit that session to have it resumed'
      : 'Its screen cannot be read, and no plugin waits in it. Install the plugin, use tmux, iTerm2, WezTerm or kitty, or exit that session to have it resumed',
    'open-untypable':
      'The session is open, and this message cannot be typed there: it must be one line of up to 500 characters that opens no menu. Exit that session to have it resumed',
    'open-unpassable': `The message cannot pass through ${program}.cmd word for word. Leave out line breaks and the signs " % ^ & | < > ! ( )`,
    'not-at-prompt':
      "The session's screen shows a menu or a draft, not an empty prompt. Clear it, or exit that session",
    'typing-disturbed': 'The screen changed while the message was typed, so Enter was not pressed',
    'not-woken':
      'The plugin did not take the message. It waits in a session only after a limit or an error, or after a turn that ended while the session had a trigger',
    'cut-short': 'Agent Island was cut short as it began this run, and cannot tell whether it was sent',
    launch: `The program "${program}" did not take the message`,
  };
}

function endings(
  f: Format,
  { ran, at, now, resetsAt, tools }: AutoResumeMessages['run-ended'],
): Record<RunEnding, string> {
  const since = f.clock(at, now);
  const until = resetsAt === null ? null : f.clock(resetsAt, now);
  const names = f.list(tools.map((tool) => tool || 'a tool'));
  const length = f.duration(ran ?? 0);
  const either = (resumed: string, not: string): string => (ran === null ? not : resumed);
  return {
    ended: `Resumed: ran ${length}, then handed back control`,
    'goal-paused': `Resumed: ran ${length}, its goal is still paused`,
    lingered: `Resumed: ran ${length}, then handed back control. Its CLI did not exit, and was ended`,
    approval: either(
      `Resumed: ran ${length}, awaiting approval since ${since}`,
      `Not resumed: awaiting approval since ${since}`,
    ),
    question: either(
      `Resumed: ran ${length}, awaiting your answer since ${since}`,
      `Not resumed: awaiting your answer since ${since}`,
    ),
    denied: either(`Resumed: ran ${length}, denied tools: ${names}`, `Not resumed: denied tools: ${names}`),
    stopped: either(`Resumed: ran ${length}, stopped by you`, 'Not resumed: stopped by you'),
    error: either(`Resumed: ran ${length}, stopped by an error`, 'Not resumed: stopped by an error'),
    limited: until
      ? either(`Resumed: ran ${length}, limited again until ${until}`, `Not resumed: still limited until ${until}`)
      : either(
          `Resumed: ran ${length}, limited again with no known reset`,
          'Not resumed: still limited with no known reset',
        ),
    silent: 'Not resumed: its CLI produced nothing for too long, and was ended',
    stored:
      'Not resumed: outcome unknown, as no model output followed. The message is stored, and may run when the session is next opened',
    unknown: 'Not resumed: outcome unknown, as no model output followed',
  };
}

const messages = (f: Format): Sentences<AutoResumeMessages> => ({
  'auto-resume': () => 'Auto-resume',
  obstacle: (parameters) => obstacles(f, parameters)[parameters.obstacle],

  'bad-interval': ({ mostHours }) =>
    `The interval must be a number of hours, or a duration such as 90m, from 4 seconds to ${f.number(mostHours)} hours`,
  'bad-trigger-length': ({ mostHours }) =>
    `The time until it switches off must be a number of hours, or a duration such as 90m, of up to ${f.number(mostHours)} hours`,
  'bad-run-count': ({ most }) => `The number of runs must be a whole number from 1 to ${f.number(most)}`,
  'bad-trigger-choice': ({ name }) => `A trigger cannot have that value for "${name}"`,
  'message-too-long': ({ most }) => `The message is longer than ${f.number(most)} characters`,
  'message-has-nul': () => 'The message holds a NUL character',
  'message-empty': () => 'The message is empty',
  'too-many-triggers': ({ most }) => `There can be at most ${f.number(most)} triggers`,
  'no-such-trigger': ({ name }) => `No trigger has the id "${name}"`,
  'several-triggers': ({ name, ids }) => `"${name}" matches ${f.number(ids.length)} triggers: ${f.list(ids)}`,
  'no-longer-limited': () => 'That session no longer waits for a reset',
  'session-on-host': ({ host }) =>
    `This session runs on ${host}. A session on another host takes its trigger there, where \`agent-island daemon\` runs it`,
  'cannot-resume-agent': ({ provider }) =>
    `${f.providerName(provider)} sessions cannot be resumed safely: it cannot always be told whether one is open, and unattended its CLI would not keep to what you allow it`,
  'consent-missing': () => 'The run would have no approvals, and that is not confirmed',
  'trigger-gone': () => 'The trigger was removed, or its run has already ended',
  'no-run-going': () => 'No run is going',
  'cannot-stop-run': ({ pid }) =>
    pid === null
      ? 'The run cannot be stopped from here. If it is still going, press Esc in its terminal'
      : `The run cannot be stopped from here. If it is still going, end process ${pid} yourself`,
  'triggers-unreadable': ({ path, cause }) =>
    `No trigger fires until ${path} is repaired or moved away: ${f.say(cause)}`,

  'trigger-schedule': ({ mode, onError, interval }) =>
    ({
      'after-reset': onError ? 'After a limit resets, or an error' : 'After a reset, if the limit stopped it',
      'every-reset': onError ? 'After every reset, or an error' : 'After every reset',
      interval: onError ? `Every ${f.duration(interval)}, and after an error` : `Every ${f.duration(interval)}`,
      'on-error': 'After an overload or a lost connection',
    })[mode],
  'trigger-waits': ({ mode, onError, provider }) => {
    if (mode === 'every-reset') return `${f.providerName(provider)}'s next reset is not known yet`;
    if (mode === 'on-error') return 'Waiting for an error to stop this session';
    return onError
      ? 'Waiting for a limit or an error to stop this session'
      : 'Waiting for a limit to stop this session';
  },
  'trigger-ends-first': ({ at, now }) => `No run before it switches off at ${f.clock(at, now)}`,
  'trigger-will-not-run': ({ cause }) => `Will not run. ${f.say(cause)}`,
  'trigger-off': () => 'Off',
  'trigger-time-over': () => 'Off: its time is over',
  'paused-after-runs': ({ runs }) =>
    f.count(runs, {
      one: 'Paused after # run with no prompt from you',
      other: 'Paused after # runs with no prompt from you',
    }),
  'paused-after-failures': ({ failures }) => `Paused after ${f.number(failures)} failures in a row`,
  'next-run-at': ({ at, now }) => `Next run at ${f.clock(at, now)}`,
  'next-try-at': ({ at, now }) => `Tries again at ${f.clock(at, now)}`,
  'run-due-now': () => 'Due now',
  'resumes-at': ({ at, now, isSure }) =>
    isSure ? `Resumes at ${f.clock(at, now)}` : `Set to resume at ${f.clock(at, now)}`,
  'resumes-at-reset': ({ isSure }) => (isSure ? 'Resumes at the reset' : 'Set to resume at the reset'),
  'resumes-after': ({ mode, onError, isSure }) => {
    if (mode === 'every-reset') return isSure ? 'Resumes after each reset' : 'Set to resume after each reset';
    if (mode === 'on-error') return isSure ? 'Resumes after an error' : 'Set to resume after an error';
    if (onError) return isSure ? 'Resumes after a limit or an error' : 'Set to resume after a limit or an error';
    return isSure ? 'Resumes after a limit' : 'Set to resume after a limit';
  },
  resuming: () => 'Resuming…',
  'kept-awake': ({ sessions, until, now }) => {
    if (sessions === 0) return 'Awake until the run ends';
    if (until === null) return f.count(sessions, { one: 'Awake for # session', other: 'Awake for # sessions' });
    const end = f.clock(until, now);
    return f.count(sessions, { one: `Awake for # session, until ${end}`, other: `Awake for # sessions, until ${end}` });
  },

  delivery: ({ way }) =>
    ({
      command: 'The session is resumed in the background.',
      input: 'The session is resumed in the background, with the message on standard input.',
      queue: 'The message is queued in the open session.',
      keys: 'The message is typed at the empty prompt of the open session.',
      wake: 'The plugin hands the message to the open session.',
      'not-while-open': 'Nothing can be sent while the session stays as it is.',
      none: 'Nothing can be sent.',
    })[way],
  'continues-by-itself': ({ provider }) =>
    `${f.providerName(provider)} will continue by itself. This waits until 3 minutes after the reset`,
  'next-reset-unknown': ({ provider }) =>
    `${f.providerName(provider)}'s next reset is not known yet, and nothing fires until it is`,
  'this-reset-unknown': () => 'The reset of this limit is not known, so nothing will fire for it',
  'reset-passed': ({ at, now }) =>
    `The reset at ${f.clock(at, now)} will not fire this trigger, as it has passed. Run it to resume now`,
  'error-not-retried': () =>
    'The error that stopped it is not an overload or a lost connection, so nothing will fire for it',
  'approvals-stay-on': () => 'Approvals stay on for as long as the session is open',
  'mode-blocks-edits': ({ mode, isClosed }) =>
    isClosed
      ? `In its "${mode}" mode, edits that need approval will be denied`
      : `In its "${mode}" mode, edits that need approval will wait for you, or be denied once the session is closed`,
  'lid-still-sleeps': () => 'The computer stays awake, but not with its lid closed.',

  'run-sent': () => 'Sent, and waiting for output',
  'run-going': ({ at, now }) => `Resumed: running since ${f.clock(at, now)}`,
  'run-skipped': ({ cause }) => `Skipped. ${f.say(cause)}`,
  'run-not-sent': ({ cause }) => `Not resumed. ${f.say(cause)}`,
  'run-ended': (parameters) => endings(f, parameters)[parameters.ending],
  'run-to-retry': ({ last }) => `${f.say(last)}. It will be tried again`,
  'run-given-up': ({ last, tries }) => `${f.say(last)}. It was tried ${f.number(tries)} times`,
  'run-and-pause': ({ summary, pause }) => `${f.say(summary)}.\n${f.say(pause)}`,
  'reply-not-sent': ({ cause, isCopied, hasJumped }) => {
    if (isCopied && hasJumped)
      return `Not sent. Your text is copied and its terminal is in front, so paste it there. ${f.say(cause)}`;
    if (isCopied) return `Not sent. Your text is copied, so paste it into the session. ${f.say(cause)}`;
    return hasJumped
      ? `Not sent. Its terminal is in front, so type it there. ${f.say(cause)}`
      : `Not sent. ${f.say(cause)}`;
  },
  'reply-not-one-line': () =>
    'Only one line, of up to 500 characters and opening no menu, can be typed into this session',
  'reply-not-at-prompt': () => 'A menu or a draft may be in the way',
  'reply-no-way-in': () => 'This open session takes no message from outside its terminal',
  'reply-on-host': ({ host }) => `The session runs on ${host}`,

  'resume-title': ({ provider, project, failed }) =>
    [f.providerName(provider), project, failed ? 'Auto-resume failed' : 'Auto-resume'].filter(Boolean).join(' · '),
  'resume-held-up': () => 'Auto-resume is held up',
  'resume-held-up-why': () => 'A trigger cannot fire for now. Agent Island shows the cause.',
  'limit-lifted': ({ provider }) => `${f.providerName(provider)} · The usage limit has lifted`,
  'sessions-can-go-on': ({ count, projects }) => {
    const sessions = f.count(count, { one: '# session can go on', other: '# sessions can go on' });
    return projects.length > 0 ? `${sessions}: ${f.list(projects)}` : sessions;
  },
});

export default (f: Format) => ({
  messages: messages(f),
  section: 'Auto-resume',
  cancel: 'Cancel',
  /** A note stands on its own, and ends as a sentence does. */
  fullStop: (note: string) => note.replace(/\.?$/, '.'),
  consent: {
    label: 'Confirmation',
    chosen: 'This runs without approvals. Unattended, it can change any file, run any command and spend tokens.',
    inherited:
      'This session runs without approvals, and so will this. Unattended, it can change any file, run any command and spend tokens.',
    sticks: (provider: ProviderId) =>
      `${f.providerName(provider)} keeps this setting: it sticks to the session, for your own later turns too.`,
    message: (text: string) => `Message: ${text}`,
    agree: 'Allow without approvals',
  },
  row: {
    resumeAt: 'Resume at the reset',
    resumeNow: 'Resume now',
    stop: 'Stop',
    reply: 'Reply…',
    replyLabel: 'Your reply',
    replyHint: 'Shift+Enter: new line',
    send: 'Send',
  },
  awake: { lid: 'Closing the lid still puts the computer to sleep.', cancelAll: 'Cancel all' },
  tonight: {
    label: 'Tonight',
    title: 'Keep these going tonight',
    explanation:
      'If a usage limit, an overload or a lost connection stops a ticked session, it is resumed, and spends tokens while you are away.',
    none: 'No session is open or under way.',
    cannot: (cause: string) => `Cannot be resumed. ${cause}`,
    asksFirst: 'It runs without approvals, so ticking it asks first',
    blocked: (count: number) => `${f.number(count)} of the ticked cannot be resumed as things stand`,
    length: 'For how long',
    keep: (count: number) => (count > 0 ? `Keep ${f.number(count)} going` : 'Keep these going'),
  },
  list: {
    title: 'Triggers',
    hint: 'Each sends a message to one session: after a usage limit resets, after an error, or at an interval.',
    order: 'Triggers that fall due together run in this order.',
    risk: 'A resumed session works, and spends tokens, with nobody watching.',
    add: 'New trigger…',
  },
  picker: {
    title: 'Choose a session',
    search: 'Search sessions',
    placeholder: 'Search by title, project or branch',
    sessions: 'Sessions',
    noMatch: 'No session matches.',
    none: 'No sessions yet.',
    older: 'These are this computer’s recent sessions. For an older one, use “agent-island trigger add”.',
  },
  card: {
    enabled: 'Enabled',
    onUntil: (time: number, now: number) => `on until ${f.clock(time, now)}`,
    withoutApprovals: 'without approvals',
    history: 'History',
    showLess: 'Show less',
    showEarlier: (count: number) => f.count(count, { one: 'Show # earlier run', other: 'Show # earlier runs' }),
    askDelete: 'Delete it and its history?',
    askDeleteRunning: 'Delete it and its history? Its run goes on.',
    delete: 'Delete',
    keep: 'Keep',
    stop: 'Stop the run',
    run: 'Run now',
    edit: 'Edit…',
    moveUp: 'Move up',
    moveDown: 'Move down',
    startDelete: 'Delete…',
  },
  editor: {
    message: 'Message',
    placeholder: 'The message to send',
    when: 'Send it',
    modes: {
      'after-reset': 'After a limit',
      'every-reset': 'Every reset',
      interval: 'Interval',
      'on-error': 'After an error',
    },
    modeHints: {
      'after-reset': 'If a limit stopped this session.',
      'every-reset': 'Limited or not.',
      interval: 'Missed runs become one.',
      'on-error': 'An overload or a lost connection.',
    },
    hours: { label: 'Every', name: 'Every, in hours', unit: 'hours', hint: '' },
    maxRuns: {
      label: 'Pause after',
      name: 'Pause after, in runs',
      unit: 'runs',
      hint: 'With no prompt from you in between.',
    },
    forHours: {
      label: 'Switch off after',
      name: 'Switch off after, in hours',
      unit: 'hours',
      hint: 'Leave it empty to stay on.',
    },
    onError: { label: 'Also after an error', hint: 'An overload, a server error or a lost connection.' },
    keepAwake: { label: 'Keep the computer awake', hint: '' },
    skipApprovals: { label: 'Run without approvals', hint: 'Otherwise the session keeps its own permission mode.' },
    plan: 'What it will do',
    add: 'Add trigger',
    addAsking: 'Add trigger…',
    save: 'Save',
    saveAsking: 'Save…',
  },
});
