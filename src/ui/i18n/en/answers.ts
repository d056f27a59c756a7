import type { AnswerMessages, Obstacle } from '../../../core/messages/answers.ts';
import type { Format, Sentences } from '../format.ts';

const OBSTACLES: Record<Obstacle, string> = {
  'needs-plugin': 'Answering from here needs the plugin.',
  'needs-reload':
    'Answer this one in its terminal. If the session is older than the plugin, type /reload-plugins there afterwards.',
  'needs-app':
    'The plugin waits only while the app or the daemon runs, and has given this one up. Answer it in its terminal.',
  unreachable: 'This request cannot be reached from here. Answer it in its terminal.',
  'unknown-kind': 'Agent Island does not know this kind of request. Answer it in its terminal.',
  secret: 'It asks for a secret. Type that in its terminal.',
  'wider-grant': 'It asks for more than this one step. Answer it in its terminal.',
  'must-not-wait': 'Waiting for an answer from here would hold the agent up. Answer it in its terminal.',
  cut: 'It cannot be shown whole. Answer it in its terminal.',
};

export default ({ providerName, count, list, number, say }: Format) => ({
  messages: {
    'inside-agent': ({ provider, variable }) =>
      `This seems to be a command that ${providerName(provider)} runs, as ${variable} is set. Run it in a terminal of your own.`,
    'not-answerable': ({ obstacle }) => OBSTACLES[obstacle],
    'answer-needs-choice': () => 'This is a question. Pick an option, or type an answer.',
    'answer-takes-no-choice': () => 'This is not a question. Allow it or deny it.',
    'denied-without-reason': () => 'Denied, without your reason: this agent takes none',
    'answer-one-choice': () => 'This question takes only one answer.',
    'answer-count': (questions) =>
      count(questions.count, {
        one: 'It asks # question, and takes an answer to that alone.',
        other: 'It asks # questions, and needs an answer to each.',
      }),
    'no-such-option': ({ choice, labels }) => `"${choice}" is not an option. The options are ${list(labels)}.`,
    'request-gone': () => 'That request is no longer waiting. Nothing was sent.',
    'no-request': () => 'That session is not waiting for an answer. Nothing was sent.',
    'request-changed': () => 'That request has gone, and another is waiting. Nothing was sent.',
    'request-not-first': () => 'Another request comes before that one. Nothing was sent.',
    'several-requests': (requests) =>
      `${number(requests.count)} requests are waiting, so nothing was sent. To answer the first, add --request ${requests.first}`,
    'needs-full-id': ({ id }) => `Without --request, give the session's full id: ${id}`,
    'host-gave-no-answer': () => 'agent-island did not say what it did. It may be too old to answer requests.',
    'answered-elsewhere': () => 'It was answered elsewhere first, so your answer was not used.',
    'answer-unconfirmed': () => 'The answer was sent, but the agent was not seen to take it. Look at its terminal.',
    'answer-failed-on-host': ({ host, cause }) => `On ${host}: ${say(cause)}`,
    'answer-allowed': () => 'Allowed',
    'answer-denied': () => 'Denied',
    'answer-chosen': () => 'Answered',
    'plan-accepted': () => 'Plan accepted',
    'plan-sent-back': () => 'Plan sent back',
    'plugin-folder-taken': ({ path }) => `${path} is not Agent Island's plugin, and was left alone.`,
    'plugin-no-source': () => 'No folder on this computer can take the plugin.',
  } satisfies Sentences<AnswerMessages>,
  obstacles: OBSTACLES,
  request: 'The request',
  allow: 'Allow',
  deny: 'Deny',
  acceptPlan: 'Accept plan',
  sendBack: 'Send back',
  answer: 'Answer',
  decline: 'Decline',
  reasonToDeny: 'Reason to deny (optional)',
  whatToChange: 'What to change (optional)',
  ownAnswer: 'Or type an answer',
  staysInTerminal:
    'If you answer here, its terminal goes on asking. Answer there too to clear it: that second answer has no effect.',
  scrollToAllow: 'Scroll to the end to allow it',
  inFolder: (folder: string) => `in ${folder}`,
  moreWaiting: (more: number) => count(more, { other: '# more waiting' }),
  previousRequest: (outcome: string) => `Previous request: ${outcome}`,
  hiddenCharacter: 'A character that cannot be seen',
  newFile: 'new',
  deletedFile: 'deleted',
  movedFrom: (path: string) => `moved from ${path}`,
  plugin: {
    section: 'Answering',
    offer: (path: string) => `To answer from here, add a plugin: one folder, ${path}. It changes no settings.`,
    offerOnHost: (host: string) => `To answer from here, run "agent-island plugin install" and the daemon on ${host}.`,
    add: 'Add plugin',
    remove: 'Remove',
    addTo: (path: string) => `Add plugin to ${path}`,
    removeFrom: (path: string) => `Remove the plugin from ${path}`,
    added: 'Added. Answer this one in its terminal, then type /reload-plugins there. New sessions have it already.',
    installed: (path: string) => `Installed as ${path}`,
    notInstalled: 'Not installed',
    note: 'The plugin lets you answer requests from here, and lets a trigger wake an open session in any terminal. It is one folder, and changes no settings file. After adding or removing it, type /reload-plugins in the sessions that are open.',
    needsNothing: 'Its requests can be answered from here with nothing installed.',
  },
});
