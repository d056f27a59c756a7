import type { AnswerMessages, Obstacle } from '../../../core/messages/answers.ts';
import type { Format, Sentences } from '../format.ts';

const OBSTACLES: Record<Obstacle, string> = {
  'needs-plugin': 'Answering from here needs the plugin.',
  'needs-app': 'Agent Island was not running when this was asked.',
  'needs-reload':
    'Answer this one in its terminal. If the session is older than the plugin, type /reload-plugins there afterwards.',
  unreachable: 'This request cannot be reached from here. Answer it in its terminal.',
  'unknown-kind': 'Agent Island does not know this kind of request. Answer it in its terminal.',
  secret: 'It asks for a secret. Type that in its terminal.',
  'wider-grant': 'It asks for more than this one step. Answer it in its terminal.',
  'must-not-wait': 'Waiting for an answer from here would hold the agent up. Answer it in its terminal.',
  cut: 'It cannot be shown whole. Answer it in its terminal.',
};

export default ({ providerName, count, list, say }: Format) => ({
  messages: {
    'inside-agent': ({ provider, variable }) =>
      `This seems to be a command that ${providerName(provider)} runs, as ${variable} is set. Run it in a terminal of your own.`,
    'not-answerable': ({ obstacle }) => OBSTACLES[obstacle],
    'answer-needs-choice': () => 'This is a question. Pick an option, or type an answer.',
    'answer-takes-no-choice': () => 'This is not a question. Allow it or deny it.',
    'answer-takes-no-message': () => 'This agent takes no reason with a refusal. Nothing was sent.',
    'answer-one-choice': () => 'This question takes only one answer.',
    'answer-count': (questions) =>
      count(questions.count, {
        one: 'It asks # question, and takes an answer to that alone.',
        other: 'It asks # questions, and needs an answer to each.',
      }),
    'no-such-option': ({ choice, labels }) => `"${choice}" is not an option. The options are ${list(labels)}.`,
    'request-gone': () => 'That request is no longer waiting. Nothing was sent.',
    'request-changed': () => 'That request has gone, and another is waiting. Nothing was sent.',
    'several-requests': ({ ids }) => `Several requests are waiting: ${list(ids)}. Name the one to answer.`,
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
    'wake-no-hook': () => 'The plugin is not waiting in that session.',
    'wake-not-at-rest': () => 'That session is at work, or has a menu open.',
    'wake-continues-itself': () => 'That session is about to continue by itself.',
  } satisfies Sentences<AnswerMessages>,
});
