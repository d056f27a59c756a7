import type { PushWords } from '../../core/alerts/push-request.ts';
import type { Words } from '../i18n/words.ts';
import { alertText } from './alert-text.ts';

export const pushWordsOf = (words: Words): PushWords => ({
  alert(alert, showDetail, now) {
    const { title, body } = alertText(words, alert, { to: 'phone', showDetail }, now);
    return { ...alert, title, message: body };
  },
  notice: ({ title, body, session }) => ({
    kind: 'notice',
    title: words.say(title),
    message: words.say(body),
    sessions: session ? [session] : [],
  }),
  test: { kind: 'test', title: words.say({ code: 'app-name' }), message: words.app.alerts.testPush, sessions: [] },
});
